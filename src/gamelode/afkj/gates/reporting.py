"""Findings as a report, in JSON for programs and in Markdown for people."""

from collections.abc import Iterator
from typing import Any, Literal

import orjson

from gamelode.afkj.gates.report import GATES, GateResult, Report
from gamelode.afkj.rules.findings import Config, Finding, Findings, merged
from gamelode.errors import GamelodeError
from gamelode.notes.markdown import escape_markdown

_NOTHING_TO_MODEL = ("S1", "S2", "S3", "S4")
"""After an error in one of these, part of the feed was never made, and so never checked."""


def make_report(
    findings: Findings, facts: dict[str, Any], config: Config, *, compared: list[str] | Literal[False]
) -> Report:
    """`facts` are the report's fields about the source and the feed.

    `compared` names the diff gates that ran. It is False if the feed failed before them.
    """
    ordered = sorted(findings, key=lambda each: (each.severity != "error", list(GATES).index(each.code)))
    errors = [finding for finding in ordered if finding.severity == "error"]
    incomplete = any(finding.code in _NOTHING_TO_MODEL for finding in errors)
    ran = {"M": not incomplete, "C1": not incomplete, "C2": not errors}
    ran |= {code: code in (compared or ()) for code in GATES if code.startswith("D")}
    skipped = tuple(start for start, done in ran.items() if not done)
    suggested: Config = {}
    for fix in filter(None, (finding.config for finding in errors)):
        suggested = merged({key: config[key] for key in fix if key in config} | suggested, fix)
    return Report(
        status="failed" if errors else "passed",
        gates=[_result(code, ordered, skipped=code.startswith(skipped)) for code in GATES],
        findings=ordered,
        suggested_config=suggested,
        **facts,
    )


def stopped_report(error: GamelodeError) -> Report:
    """The report of a run that never reached the gates."""
    finding = Finding(code="S1", severity="error", subject="source", message=error.problem, fix=error.hint)
    gates = [_result(code, [finding], skipped=True) for code in GATES]
    return Report(status="failed", gates=gates, findings=[finding])


def to_json(report: Report) -> bytes:
    return f"{report.model_dump_json(indent=2)}\n".encode()


def to_markdown(report: Report) -> bytes:
    return ("\n\n".join(_blocks(report)) + "\n").encode()


def _result(code: str, findings: list[Finding], *, skipped: bool) -> GateResult:
    severities = {finding.severity for finding in findings if finding.code == code}
    if severities:
        return GateResult(
            code=code, checks=GATES[code], status="failed" if "error" in severities else "warned"
        )
    return GateResult(code=code, checks=GATES[code], status="skipped" if skipped else "passed")


def _blocks(report: Report) -> Iterator[str]:
    yield f"# Feed report: {report.status.upper()}"
    yield escape_markdown(
        f"Game {report.game_version or 'unknown'}, data build {report.data_build or 'unknown'}."
    )
    if report.status == "failed":
        yield "Nothing was published. `api/` is as it was."
    else:
        counts = ", ".join(f"{count} {kind}" for kind, count in report.counts.items())
        yield escape_markdown(f"Published {counts}, in {', '.join(report.languages)}.")

    for severity in ("error", "warning"):
        if findings := [finding for finding in report.findings if finding.severity == severity]:
            yield f"## {severity.title()}s ({len(findings)})"
        for finding in findings:
            yield f"**{finding.code} {escape_markdown(finding.subject)}**: {escape_markdown(finding.message)}"
            yield f"Fix: {escape_markdown(finding.fix)}"
            if finding.config:
                yield _code(finding.config)
    if report.suggested_config:
        yield "## For config.json"
        yield "These keys hold the fixes of all the errors above, and what they held before."
        yield _code(report.suggested_config)

    yield "## Gates"
    rows = (f"| {gate.code} | {gate.checks} | {gate.status} |" for gate in report.gates)
    yield "\n".join(("| Gate | Checks | Result |", "|---|---|---|", *rows))


def _code(config: Config) -> str:
    return f"```json\n{orjson.dumps(config, option=orjson.OPT_INDENT_2).decode()}\n```"
