"""Step Functions, running what statemachines/match.asl.json says."""

from dataclasses import dataclass
from functools import partial
from itertools import count

from pokerdice.service.matches import command_handler as matches
from pokerdice.service.matches import workflow

ATTEMPTS = 7


@dataclass
class Execution:
    match_id: str
    running: bool = True


class Workflows:
    def __init__(self, cloud):
        self.cloud, self.clock = cloud, cloud.clock
        self.executions, self.waiting, self._tokens = {}, {}, count()

    def start(self, match_id, generation, wait_seconds):
        if self.cloud.is_down:
            return False
        if known := self.executions.get((match_id, generation)):
            return known.running
        execution = self.executions[match_id, generation] = Execution(match_id)
        self.clock.spawn(self._play_round, execution, wait_seconds)
        sabotage, soon = self.cloud.faults.sabotage, self.cloud.random.uniform(0, 60)
        if self.cloud.chance("killed execution", sabotage):
            self.clock.later(soon, partial(setattr, execution, "running", False))
        if self.cloud.chance("doubled execution", sabotage):
            self.clock.later(
                soon / 2, partial(self.start, match_id, f"double of {generation}", wait_seconds)
            )
        return True

    def status(self, match_id, generation):
        known = self.executions.get((match_id, generation))
        return "missing" if known is None else "running" if known.running else "ended"

    def wake(self, token, standing):
        execution = self.waiting.pop(token, None)
        if not (execution and execution.running):
            self.cloud.seen["stale token"] += 1
            return False
        execution.running = not standing["over"]
        self.clock.spawn(self._play_round, execution, standing["wait_seconds"])
        return True

    def _time_out(self, token):
        if execution := self.waiting.pop(token, None):
            self.clock.spawn(self._expire_turn, execution)

    def _expire_turn(self, execution):
        for attempt in range(ATTEMPTS):
            if not execution.running:
                return
            work = partial(matches.advance, match_id=execution.match_id)
            if match := self.cloud.attempt("conductor", work):
                self._play_round(execution, workflow.wait_seconds(match, self.clock.now()))
                return
            self.clock.pause(2**attempt)
        execution.running = False

    def _play_round(self, execution, seconds):
        def conduct(backend):
            match = matches.advance(backend, execution.match_id)
            # This gives players time to end the round before the token is stored.
            if self.cloud.chance("slow to store its token", 0.3):
                self.clock.pause(20)
            workflow.await_players(backend, match, token, seconds)
            return True

        for attempt in range(ATTEMPTS):
            if not execution.running:
                return
            token = f"token-{next(self._tokens)}"
            self.waiting[token] = execution
            self.clock.later(seconds, partial(self._time_out, token))
            if self.cloud.attempt("conductor", conduct) or not self.waiting.pop(token, None):
                return
            self.clock.pause(2**attempt)
        execution.running = False
