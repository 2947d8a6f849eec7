"""Executions of the match workflow, named `{match id}-{generation}`, and a row for the latest."""

import json
from datetime import datetime
from functools import partial
from typing import Literal

from pokerdice.aws.sdk import call
from pokerdice.aws.settings import required
from pokerdice.aws.table import Rows, key_of
from pokerdice.eventsourcing.values import instant_text, to_instant
from pokerdice.service.matches.ports import Executions, MatchProgress, Run, Runs

_call = partial(call, "stepfunctions")


class StepFunctions(Executions):
    def start(self, match_id: str, generation: int, wait_seconds: int) -> bool:
        started = _call(
            "start_execution",
            expecting=["ExecutionAlreadyExists"],
            stateMachineArn=required("MATCH_WORKFLOW"),
            name=f"{match_id}-{generation}",
            input=json.dumps({"match_id": match_id, "wait_seconds": wait_seconds}),
        )
        return started is not None

    def status(self, match_id: str, generation: int) -> Literal["missing", "running", "ended"]:
        prefix = required("MATCH_WORKFLOW").replace(":stateMachine:", ":execution:")
        arn = f"{prefix}:{match_id}-{generation}"
        found = _call("describe_execution", expecting=["ExecutionDoesNotExist"], executionArn=arn)
        return "missing" if not found else "running" if found["status"] == "RUNNING" else "ended"

    def wake(self, token: str, standing: MatchProgress) -> bool:
        gone, output = ("InvalidToken", "TaskDoesNotExist", "TaskTimedOut"), json.dumps(standing)
        woken = _call("send_task_success", expecting=gone, taskToken=token, output=output)
        return woken is not None


class RunRows(Rows, Runs):
    def get(self, match_id: str) -> Run | None:
        item = self._table.get(key_of(match_id, "run"))
        if item is None:
            return None
        until = to_instant(item["until"]) if "until" in item else None
        return Run(item.get("generation", 0), item.get("token"), item.get("version", 0), until)

    def set_generation(self, match_id: str, generation: int) -> None:
        self._table.update(
            key_of(match_id, "run"), "SET #generation = :generation", generation=generation
        )

    def set_token(
        self, match_id: str, token: str, at: datetime, version: int, until: datetime
    ) -> None:
        self._table.update(
            key_of(match_id, "run"),
            "SET #token = :token, #at = :at, #version = :version, #until = :until",
            "attribute_not_exists(#at) OR #at <= :at",
            token=token,
            version=version,
            until=instant_text(until),
            at=instant_text(at),
        )

    def clear(self, match_id: str) -> None:
        self._table.delete(key_of(match_id, "run"))
