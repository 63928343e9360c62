"""One reader's path: its cumulative surprise, its periods and its epochs."""

from wending.areas.reading.report.terms import (
    DRAWN,
    DRAWN_READERS,
    MAIN_FIT_CAUTION,
    MEASURE,
    ORDER,
    READER,
    TWO_MEASURES,
)
from wending.report.marks import (
    GREY,
    INK,
    ORANGE,
    band,
    chart,
    guide,
    layer,
    names,
    number,
    tips,
    to,
    whole,
)
from wending.report.parts import Chart, Listing, Part
from wending.report.wording import date_sql

STEPS = f"""
    select surprise.*, coalesce(title, record_id) as title, author,
        {date_sql("read_on")} as read_when
    from surprise {DRAWN} left join records using (record_id)
    where ordering = 'reading' and {TWO_MEASURES}
"""


_SURPRISE = Chart(
    "surprise",
    "Cumulative surprise",
    "Surprise summed along the path, less what random orders give. A falling line means staying "
    "with a subject, and a rising one means moving on. The grey band holds 95% of random orders. "
    "Orange lines are breaks between epochs, shaded over their 95% intervals. Dotted lines start "
    "the study's own periods and events, which are numbered as in their table.",
    f"""
    select reader_id, {MEASURE} as panel, position, title, coalesce(author, '–') as author,
        coalesce(read_when, '–') as read_when, surprise_bits, null_mean_bits,
        coalesce(cumulative_excess_bits, if(position = 1, 0, null)) as cumulative_excess_bits,
        cumulative_null_low_bits, cumulative_null_high_bits
    from ({STEPS})
    qualify count(surprise_bits) over (partition by reader_id, measure) > 0
    order by reader_id, measure desc, position
    """,
    chart(
        layer(
            "rect",
            {"color": ORANGE, "opacity": 0.13},
            table="epochs",
            x=number("break_low_position"),
            x2=to("break_high_position"),
        ),
        band(
            whole("position", ORDER),
            number("cumulative_null_low_bits", "Cumulative excess (bits)", padding=28, nice=False),
            "cumulative_null_high_bits",
            GREY,
            0.25,
        ),
        guide(y=0),
        layer(
            "rule",
            {"color": GREY, "strokeDash": [1, 3]},
            table="periods",
            x=number("first_position"),
        ),
        layer(
            "text",
            {"align": "left", "dx": 3, "y": 6},
            table="periods",
            x=number("first_position"),
            text=names("numbers"),
        ),
        layer(
            "rule",
            {"color": ORANGE, "strokeWidth": 1.5},
            table="epochs",
            where="datum.epoch_number > 1",
            x=number("first_position"),
        ),
        layer(
            "text",
            {"align": "left", "dx": 4, "y": 232, "color": "#8a5a00"},
            table="epochs",
            x=number("first_position"),
            text=names("label"),
        ),
        layer("line", {"strokeWidth": 2}, x=number("position"), y=number("cumulative_excess_bits")),
        layer(
            "point",
            {"color": "white", "stroke": INK, "strokeWidth": 2, "size": 70},
            where="datum.position === picked",
            x=number("position"),
            y=number("cumulative_excess_bits"),
        ),
        # A full-height strip for each step, so that the pointer need not find the line.
        layer(
            "rule",
            {
                "opacity": 0,
                "aria": False,
                "strokeWidth": {"expr": "1.1 * panel_width / max(1, row_count - 1)"},
            },
            x=number("position"),
            tooltip=tips(
                title="title",
                author="Author",
                read_when="Read",
                position="Step",
                surprise_bits="Surprise (bits)",
                null_mean_bits="By chance (bits)",
                cumulative_excess_bits="Excess so far (bits)",
                cumulative_null_low_bits="So far by chance, from",
                cumulative_null_high_bits="So far by chance, to",
            ),
        ),
    ),
    READER,
    {
        "epochs": f"""
            select reader_id, {MEASURE} as panel, epoch_number, first_position, last_position,
                break_low_position, break_high_position, mean_excess_bits,
                'Epoch ' || epoch_number as label
            from epochs
            qualify count(*) over (partition by reader_id, measure) > 1
            order by reader_id, measure desc, epoch_number
        """,
        # Periods that start close together share one label, such as "2–4".
        "periods": """
            with starts as (
                select reader_id, period_number, name, starts_on, first_position, coalesce(
                    first_position - lag(first_position) over along > 0.08 * positions, true
                ) as is_apart
                from period_surprise join reader_comparison using (reader_id, measure)
                where measure = 'text_to_text' and first_position is not null
                window along as (partition by reader_id order by period_number)
            ),
            grouped as (
                select *, count_if(is_apart) over (partition by reader_id order by period_number)
                    as cluster
                from starts
            )
            select reader_id, name, starts_on, first_position, if(is_apart, concat_ws(
                '–', period_number,
                nullif(max(period_number) over (partition by reader_id, cluster), period_number)
            ), '') as numbers
            from grouped order by reader_id, period_number
        """,
        "cautions": f"""
            select reader_id, caution from readings, ({MAIN_FIT_CAUTION["cautions"]}) group by all
            union all
            select distinct reader_id, 'The page draws only the longest logs step by step. The '
                || 'table surprise holds this one.'
            from readings anti join {DRAWN_READERS} using (reader_id)
            order by all
        """,
    },
    panel_columns=1,
    picks="position",
)

_EPOCHS = Listing(
    "epochs",
    "Epochs",
    "Stretches within which excess surprise keeps one mean and spread.",
    f"""
    select reader_id, {MEASURE} as "Measure", epoch_number as "Epoch",
        first_position || '–' || last_position as "Steps",
        {date_sql("starts_on")} as "From", {date_sql("ends_on")} as "Until",
        coalesce(
            {date_sql("break_low_on")} || ' to ' || {date_sql("break_high_on")},
            'steps ' || break_low_position || '–' || break_high_position
        ) as "Start, 95% interval",
        mean_excess_bits as "Excess (bits a step)"
    from epochs qualify max(epoch_number) over (partition by reader_id) > 1
    order by reader_id, measure desc, epoch_number
    """,
    READER,
    MAIN_FIT_CAUTION,
)


def _bound(date: str, edge: str) -> str:
    """SQL for a period's first or last day, as a year or month if its `edge` opens one."""
    precision = f"case when dayofyear({edge}) = 1 then 'year' when day({edge}) = 1 then 'month' end"
    return date_sql(date, precision)


_PERIODS = Listing(
    "periods",
    "Periods and events",
    "Mean excess surprise in each of the study's own periods, in bits a step, with its p-value "
    "against random orders.",
    f"""
    select reader_id, period_number as "Number", name as "Period",
        {_bound("starts_on", "starts_on")} as "From",
        {_bound("runs_until", "runs_until + 1")} as "Until",
        any_value(mean_excess_bits) filter (measure = 'text_to_text') as "Text to text",
        any_value(p_value) filter (measure = 'text_to_text') as "p, text to text",
        any_value(mean_excess_bits) filter (measure = 'text_to_past') as "Text to past",
        any_value(p_value) filter (measure = 'text_to_past') as "p, text to past"
    from period_surprise group by reader_id, period_number, name, starts_on, runs_until
    order by reader_id, period_number
    """,
    READER,
    MAIN_FIT_CAUTION,
)

PARTS: list[Part] = [_SURPRISE, _PERIODS, _EPOCHS]
