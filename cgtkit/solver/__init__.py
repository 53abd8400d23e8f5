"""Values and winners of positions. `dispatch` chooses between the engines that find them."""
