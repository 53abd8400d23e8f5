"""The picture that stands in for a widget when its notebook has no running kernel."""

from typing import Any

from IPython.display import display

# An output's other formats serve wherever widgets are unknown or untrusted. But JupyterLab, on
# reopening a trusted notebook, picks the widget and shows only an error. So a second output holds a
# spare copy, which is hidden unless the widget's output just above it has stayed empty.
_FAILED = (
    ".jp-OutputArea-child:has(> .jp-OutputArea-output.lm-Panel)"
    ":not(:has(> .jp-OutputArea-output > *))"
)
_STYLE = (
    f"<style>{_FAILED} + * .cgt-spare {{display:block !important}} "
    f"{_FAILED}:has(+ * .cgt-spare) {{display:none}}</style>"
)
_ADVICE = "<p>Run the cell to bring this to life.</p>"


class StaticPreview:
    """For a widget whose `_repr_mimebundle_` has a picture or Markdown."""

    def _ipython_display_(self: Any) -> None:
        bundle = self._repr_mimebundle_()
        data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
        display(data, metadata=metadata, raw=True)
        if "text/markdown" in data:
            kind, still = "text/markdown", f"\n\n{data['text/markdown']}\n\n"
        elif "image/svg+xml" in data:
            kind, still = "text/html", data["image/svg+xml"] + _ADVICE
        else:
            source, size = f"data:image/png;base64,{data['image/png']}", metadata["image/png"]
            image = f'<img src="{source}" width="{size["width"]}" alt="a still picture">'
            kind, still = "text/html", image + _ADVICE
        spare = f'<div class="cgt-spare" style="display:none">{still}</div>{_STYLE}'
        display({kind: spare}, raw=True)
