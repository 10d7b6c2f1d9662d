"""A run's search once more, with no proof, on the text without its held-out part."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from kbopt.cost.model import Model
from kbopt.cost.score import score_standard
from kbopt.errors import InputError
from kbopt.keyboard.layout import Layout
from kbopt.optimizer.blend import blend_size, blended
from kbopt.optimizer.constraints import Constraints
from kbopt.optimizer.settings import make_settings
from kbopt.optimizer.task import make_task
from kbopt.search import evolution, swaps
from kbopt.search.feasibility import InfeasibleError, NoneFoundError
from kbopt.search.settings import DEFAULT_TIME_LIMIT, Settings
from kbopt.search.solver import load_kernels
from kbopt.search.stopping import Stop
from kbopt.text.corpus import Corpus
from kbopt.text.counts import Counts


class SecondSearch(NamedTuple):
    corpus: Corpus
    model: Model
    settings: Settings
    constraints: Constraints
    blend: int | None

    def now(self, progress: Callable[[str], None]) -> Layout | None:
        """None if the text has no held-out part, or if the rest gives the model no layout to find."""
        load_kernels(progress, swaps.warm_up)
        progress("Searching again without the held-out text")
        return self._without_held_out(Stop(DEFAULT_TIME_LIMIT))

    @contextmanager
    def ahead(self, progress: Callable[[str], None]) -> Iterator[Future[Layout | None]]:
        """The same in a thread, since the run's own search leaves a core idle."""
        load_kernels(progress)
        pool, stop = ThreadPoolExecutor(1), Stop(DEFAULT_TIME_LIMIT)
        try:
            yield pool.submit(self._without_held_out, stop)
        except BaseException:
            stop.interrupt()
            raise
        finally:
            pool.shutdown(wait=False)

    def on(self, counts: Counts, should_stop: Callable[[], bool]) -> Layout:
        """The default GA ends long before the default time, so every machine finds the same layout."""
        task = make_task(counts, self.model, self.constraints)
        settings = make_settings(self.settings.search, self.settings.seed, DEFAULT_TIME_LIMIT)
        slots, _ = evolution.search(task.problem, settings, should_stop, lambda _: None)
        return task.layout(task.settle(slots), "trial")[0]

    def _without_held_out(self, stop: Stop) -> Layout | None:
        if (held_out := self.corpus.held_out) is None:
            return None
        searched = self.corpus.counts - held_out
        try:
            for part in (searched, held_out):
                score_standard(part, self.model)
            return self.on(blended(searched, blend_size(self.corpus.counts, self.blend)), stop)
        except (InputError, InfeasibleError, NoneFoundError):
            return None
