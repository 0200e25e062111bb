"""The API's views: each question by GET and POST, batches, and the health check."""

import re
import time
from dataclasses import replace
from typing import Any

from flask import Response, abort, request
from pydantic_core import to_json

from suchlike.core import limits
from suchlike.core.errors import LimitError, QueryTimeoutError, SuchlikeError, UnavailableError
from suchlike.graph.audience import answering
from suchlike.knowledge_base import KnowledgeBase
from suchlike.questions.question import Question
from suchlike.results import Sources
from suchlike.web import reading
from suchlike.web.access import AccessRules
from suchlike.web.failures import error_body, error_response, json_response
from suchlike.web.lanes import LIGHT_BYTES, HeavyLane, weight
from suchlike.web.reading import Asked

# A note's URL is its path on this machine. Within a JSON string, the quotes would be escaped.
_FILE_URL = re.compile(rb'"url":"file:[^"]*"')


class Api:
    def __init__(self, kb: KnowledgeBase, access: AccessRules) -> None:
        self._database = kb.database
        self._graph = kb.graph
        self._access = access
        self._lane = HeavyLane()

    def get(self, question: Question[Any]) -> Response:
        self._access.check_token()
        if len(request.query_string) > limits.URL_BYTES:
            abort(414)
        return self._respond(reading.from_query(question, request.args, self._graph))

    def post(self, question: Question[Any]) -> Response:
        body = self._body()
        with self._lane.entered_if(len(body) > LIGHT_BYTES):
            given = reading.json_body(body, request.args)
            asked = reading.from_object(question, given, self._graph)
        return self._respond(asked)

    def write(self, question: Question[Any]) -> Response:
        self._access.check_token()
        self._access.check_write()
        return self.post(question)

    def batch(self) -> Response:
        body = self._body()
        with self._lane.entered_if(len(body) > LIGHT_BYTES):
            items = reading.from_batch(reading.json_body(body, request.args), self._graph)
        total = sum(weight(item) for item in items if isinstance(item, Asked))
        with self._lane.entered_if(total > 1):
            deadline, room = time.monotonic() + limits.BATCH_SECONDS, limits.BATCH_ANSWER_BYTES
            answers = []
            for item in items:
                answers.append(self._batch_answer(item, deadline, room))
                room -= len(answers[-1])
        return json_response(b'{"results":[%b]}' % b",".join(answers))

    def health(self) -> Response:
        try:
            self._database.gateway.read("read/ping")
        except UnavailableError as error:
            return error_response(error, anonymous=self._access.public or bool(self._access.token))
        return json_response(to_json({"status": "ok"}))

    def _body(self) -> bytes:
        self._access.check_token()
        # A chunked body states no length, and is cut short rather than refused at the maximum.
        request.max_content_length = limits.REQUEST_BYTES + 1
        body = request.get_data(cache=False)
        if len(body) > limits.REQUEST_BYTES:
            abort(413)
        return body

    def _respond(self, asked: Asked) -> Response:
        with self._lane.entered_if(weight(asked) > 1):
            return json_response(self._answer(asked))

    def _answer(self, asked: Asked) -> bytes:
        with answering(guest=self._access.anonymous):
            result = self._database.answer(*asked)
        if not self._access.anonymous:
            return to_json(result)
        if isinstance(result, Sources):
            result = Sources([replace(source, origin="") for source in result])
        return _FILE_URL.sub(b'"url":null', to_json(result))

    def _batch_answer(self, item: Asked | SuchlikeError, deadline: float, room: int) -> bytes:
        try:
            if isinstance(item, SuchlikeError):
                raise item
            if time.monotonic() > deadline:
                raise QueryTimeoutError(
                    f"The batch used its {limits.BATCH_SECONDS} seconds before this question. "
                    "Ask it again."
                )
            if room <= 0:
                raise LimitError(
                    f"The batch's answers passed {limits.BATCH_ANSWER_BYTES:,} bytes before this "
                    "question. Ask it again."
                )
            return self._answer(item)
        except SuchlikeError as error:
            return to_json(error_body(error, self._access.anonymous))
