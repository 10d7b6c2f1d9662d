from kbopt.cost.model import load_model
from kbopt.page.document import page
from kbopt.plan.stages import Plan


def write_page(subject, path, *, model=None, keyboard=None, corpus=None):
    """The default model is that of the layout's device."""
    last = subject.layouts[-1] if isinstance(subject, Plan) else load_model(model or "full").layout(subject)
    model = load_model(model or ("phone" if last.is_phone else "full"), keyboard)
    path.write_bytes(page(subject if isinstance(subject, Plan) else last, model, corpus).encode())
