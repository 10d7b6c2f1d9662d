"""The requests that the page makes. Each handler parses, calls and answers."""

from collections.abc import Awaitable, Callable
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route

from kbopt.app.advice import advice
from kbopt.app.choices import choices, model_choices
from kbopt.app.job import Job, set_up
from kbopt.app.outcome import Outcome, drawing, find
from kbopt.app.refusals import Facts, pieces, refusal
from kbopt.app.shelf import Shelf
from kbopt.app.takeaways import Goal, result_zip
from kbopt.app.texts import Texts, summary
from kbopt.app.uploads import Upload, receive_file, receive_texts
from kbopt.app.work import Tell, Workers
from kbopt.errors import InputError
from kbopt.page.font import font_face
from kbopt.report.pdf import report_pdf
from kbopt.search.stopping import Stop

PACKAGE = Path(__file__).parents[1]
_SOURCES = "app/source/*", "page/source/common/*", "page/source/strings.json"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".json": "application/json"}
_UPLOADS_KEPT, _OUTCOMES_KEPT = 32, 24


class _Query(BaseModel):
    tab: str = ""
    name: str = ""
    encoding: str | None = None
    lang: str = "en"
    format: str = ""
    published: bool = False
    stage: int | None = None


def _query(request: Request) -> _Query:
    return _Query.model_validate(request.query_params)


class Handlers:
    """The plain ones run on Starlette's threads."""

    def __init__(self, workers: Workers, scratch: Path) -> None:
        self._workers, self._scratch, self._texts = workers, scratch, Texts()
        self._uploads = Shelf[Upload](_UPLOADS_KEPT, "The app no longer holds this file; choose it again.")
        self._outcomes = Shelf[Outcome](_OUTCOMES_KEPT, "The app no longer holds this result; reload the page.")
        self._goals = lru_cache(4)(lambda name, is_published: Goal(self._outcomes[name], is_published))

    def routes(self) -> list[Route]:
        posted = self.texts, self.files, self.summary, self.setup, self.run, self.stop
        of_result = self.facts, self.verdict, self.report, self.folder
        of_goal = self.stages, self.installing, self.installer, self.sheets, self.plan, self.tutor
        return [
            Route("/choices", lambda _: JSONResponse(choices())),
            Route("/kernels", lambda _: JSONResponse(self._workers.kernels)),
            Route("/font.css", lambda _: Response(font_face(), media_type="text/css")),
            *(Route(f"/{each.__name__}", each, methods=["POST"]) for each in posted),
            *(Route(f"/results/{{id}}/{each.__name__}", each) for each in (*of_result, *of_goal)),
            Route("/{name:path}", _source),
        ]

    async def texts(self, request: Request) -> Response:
        query, folder = _query(request), TemporaryDirectory(dir=self._scratch)
        try:
            source = await receive_texts(request.stream(), Path(folder.name))
        except BaseException:
            folder.cleanup()
            raise

        def count(tell: Tell, _: Stop) -> Facts:
            with folder:
                return {"id": self._texts.count(source, query.encoding, lambda _: tell({}))}

        return self._workers.stream(f"texts {query.tab}", count)

    async def files(self, request: Request) -> Response:
        return JSONResponse({"id": self._uploads.add(await receive_file(_query(request).name, request.stream()))})

    async def summary(self, request: Request) -> Response:
        return await _answer(request, lambda job: summary(self._texts.corpus(job.text, job.senders)))

    async def setup(self, request: Request) -> Response:
        def preview(job: Job) -> Facts:
            setup = set_up(job, self._uploads, self._scratch)
            notices = list(map(pieces, setup.known.notices()))
            return {"drawing": drawing(setup.known, setup), "notices": notices, **model_choices(setup.model)}

        return await _answer(request, preview)

    async def run(self, request: Request) -> Response:
        job = Job.model_validate_json(await request.body())

        def work(tell: Tell, stop: Stop) -> Facts:
            setup = set_up(job, self._uploads, self._scratch)
            outcome = find(setup, self._texts.corpus(job.text, job.senders), tell, stop)
            return outcome.facts() | {"id": self._outcomes.add(outcome)}

        return self._workers.stream(f"run {_query(request).tab}", work)

    async def stop(self, request: Request) -> Response:
        self._workers.stop(f"run {_query(request).tab}")
        return JSONResponse({})

    def facts(self, request: Request) -> Response:
        return JSONResponse(self._outcome(request).facts() | {"id": request.path_params["id"]})

    def verdict(self, request: Request) -> Response:
        return JSONResponse(advice(*(self._goals(request.path_params["id"], each) for each in (False, True))))

    def report(self, request: Request) -> Response:
        result = self._outcome(request).result
        return _download(f"{result.layout.name}.pdf", report_pdf(result, _query(request).lang))

    def folder(self, request: Request) -> Response:
        outcome = self._outcome(request)
        content = result_zip(outcome, _query(request).lang, self._scratch)
        return _download(f"{outcome.result.layout.name}-result.zip", content)

    def stages(self, request: Request) -> Response:
        return JSONResponse(self._goal(request).stages())

    def installing(self, request: Request) -> Response:
        query = _query(request)
        return JSONResponse(self._goal(request).installing(query.stage, query.format))

    def installer(self, request: Request) -> Response:
        query = _query(request)
        exported = self._goal(request).installer(query.stage, query.format)
        return _download(exported.file_name, exported.content)

    def sheets(self, request: Request) -> Response:
        goal = self._goal(request)
        return _download(f"{goal.layout.name}-stages.pdf", goal.sheets(_query(request).lang))

    def plan(self, request: Request) -> Response:
        goal, query = self._goal(request), _query(request)
        return _download(f"{goal.layout.name}-stages.zip", goal.plan_zip(query.format, query.lang, self._scratch))

    def tutor(self, request: Request) -> Response:
        goal = self._goal(request)
        return HTMLResponse(goal.tutor(), headers=_named("inline", f"{goal.layout.name}-tutor.html"))

    def _outcome(self, request: Request) -> Outcome:
        return self._outcomes[request.path_params["id"]]

    def _goal(self, request: Request) -> Goal:
        return self._goals(request.path_params["id"], _query(request).published)


def application(token: str, workers: Workers, scratch: Path) -> Starlette:
    refusing: dict[type[Exception], Callable[[Request, Exception], Awaitable[Response]]]
    refusing = dict.fromkeys((InputError, ValidationError, ClientDisconnect), _refuse)
    return Starlette(
        routes=[Mount(f"/{token}", routes=Handlers(workers, scratch).routes())], exception_handlers=refusing
    )


async def _refuse(_: Request, error: Exception) -> Response:
    unsound = InputError("The request is not one that this page makes; reload the page.")
    return JSONResponse(refusal(error if isinstance(error, InputError) else unsound), 400)


async def _answer(request: Request, work: Callable[[Job], Facts]) -> Response:
    return JSONResponse(await run_in_threadpool(work, Job.model_validate_json(await request.body())))


def _download(name: str, content: bytes) -> Response:
    return Response(content, media_type="application/octet-stream", headers=_named("attachment", name))


def _named(disposition: str, name: str) -> dict[str, str]:
    return {"Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(name, safe='')}"}


def _source(request: Request) -> Response:
    if not (path := _sources().get(request.path_params["name"] or "app/source/index.html")):
        raise HTTPException(404)
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix])


@cache
def _sources() -> dict[str, Path]:
    """By their paths in the package, which the modules' imports follow. A request only chooses among these."""
    paths = (path for pattern in _SOURCES for path in PACKAGE.glob(pattern) if path.suffix in _TYPES)
    return {path.relative_to(PACKAGE).as_posix(): path for path in paths}
