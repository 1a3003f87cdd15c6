"""Draws recall times as an SVG bar chart."""

from html import escape

_ROW, _LABELS, _BARS = 34, 300, 300


def bar_chart(times: dict[str, tuple[float, float]]) -> str:
    """Draw each system's median, and behind it its 95th percentile."""
    scale = _BARS / max(slow for _, slow in times.values())
    height = _ROW * (len(times) + 1) + 12
    shapes = [
        f'<rect width="720" height="{height}" rx="6" fill="#fff"/>',
        '<text x="12" y="24" font-weight="bold">Recall time in ms: median / 95th percentile</text>',
    ]
    for row, (name, (median, slow)) in enumerate(sorted(times.items(), key=lambda t: t[1]), 1):
        y, colour = row * _ROW + 6, "#0b7a75" if name == "engram" else "#7a8290"
        bar = f'<rect x="{_LABELS}" y="{y}" height="22" fill="{colour}"'
        shapes += [
            f'<text x="12" y="{y + 16}">{escape(name)}</text>',
            f'{bar} width="{slow * scale:.0f}" opacity="0.3"/>',
            f'{bar} width="{median * scale:.0f}"/>',
            f'<text x="{_LABELS + slow * scale + 8:.0f}" y="{y + 16}">{median} / {slow}</text>',
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}" '
        'font-family="sans-serif" font-size="14" fill="#1c2330">\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )
