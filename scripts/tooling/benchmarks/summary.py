"""The rows of reports that have a target, and their chart."""

from collections.abc import Iterable, Sequence
from html import escape

from ..process import Failure
from .report import FOR_EACH, RATIO_HEADING

Row = Sequence[str]

WIDTH, LINE, TOP = 900, 24, 64
BARS_START, TARGET_LENGTH, LONGEST = 400, 200, 1.5
MET, MISSED = "#3572b0", "#d9762b"


def rows_with_targets(reports: Iterable[str]) -> list[Row]:
    """Reads Markdown. A later row takes the place of an earlier one with the same title."""
    rows: dict[str, Row] = {}
    for report in reports:
        is_ratio_table = False
        for line in report.splitlines():
            cells = tuple(cell.strip() for cell in line.strip()[1:-1].split("|"))
            is_ratio_table = cells == RATIO_HEADING or (is_ratio_table and line.startswith("|"))
            if is_ratio_table and cells != RATIO_HEADING and cells[0].strip("-:"):
                if len(cells) != len(RATIO_HEADING):
                    raise Failure(f"this row does not have {len(RATIO_HEADING)} cells: {line}")
                if cells[1] and cells[-1]:
                    rows[cells[0]] = cells
    if not rows:
        raise Failure("the reports hold no ratio with a target")
    return list(rows.values())


def chart(rows: Sequence[Row]) -> str:
    """SVG with a bar for each row, scaled so that all targets lie on one line."""
    height, target_x = TOP + LINE * len(rows) + 12, BARS_START + TARGET_LENGTH
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}"'
        f' width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#222">',
        f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
        '<text x="16" y="26" font-size="15">Each ratio as a share of its target; shorter is better.'
        " The bar is the mean, and the dot the worst case.</text>",
        f'<text x="{target_x}" y="{TOP - 12}" text-anchor="middle">Target</text>',
        f'<text x="{WIDTH - 120}" y="{TOP - 12}" text-anchor="end">Mean</text>',
        f'<text x="{WIDTH - 100}" y="{TOP - 12}">Target</text>',
        *(_draw(row, TOP + LINE * number + LINE // 2) for number, row in enumerate(rows)),
        f'<path d="M{target_x} {TOP - 6}V{height - 10}" stroke="#222" stroke-dasharray="4 3"/>',
        "</svg>\n",
    ]
    return "\n".join(parts)


def _draw(row: Row, y: int) -> str:
    title, mean, worst, _, _, target = row
    try:
        limit = float(target.removesuffix(FOR_EACH))
        mean_share, worst_share = float(mean) / limit, float(worst or mean) / limit
    except (ValueError, ZeroDivisionError):
        raise Failure(f"the row '{title}' has a figure that is not a ratio") from None
    is_met = (worst_share if target.endswith(FOR_EACH) else mean_share) <= 1
    bar, dot = (TARGET_LENGTH * min(share, LONGEST) for share in (mean_share, worst_share))
    beyond = "&gt;" if worst_share > LONGEST else ""
    return (
        f'<g transform="translate({BARS_START} {y})">'
        f'<text x="-10" y="4" text-anchor="end">{escape(title)}</text>'
        f'<rect y="-7" width="{bar:.1f}" height="14" fill="{MET if is_met else MISSED}"/>'
        f'<circle cx="{dot:.1f}" r="3"/><text x="{dot + 6:.1f}" y="4">{beyond}</text>'
        f'<text x="{WIDTH - BARS_START - 120}" y="4" text-anchor="end">{mean}</text>'
        f'<text x="{WIDTH - BARS_START - 100}" y="4">{target}</text></g>'
    )
