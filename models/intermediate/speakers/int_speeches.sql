with turns as (
    select
        *,
        coalesce(speaker != lag(speaker) over in_order, true) as starts_run,
        len(regexp_extract_all(text, '[^\s\pZ]+')) as word_count
    from {{ ref('int_named_turns') }}
    where speaker is not null and text is not null
    window in_order as (partition by collection, stream_id, debate order by turn_number)
),

turns_in_runs as (
    select
        * exclude (text),
        count_if(starts_run) over (
            partition by collection, stream_id order by turn_number
        ) as run_number
    from turns
),

runs as (
    select
        *,
        sum(word_count) over (partition by collection, stream_id, run_number) >= (
            select coalesce((settings ->> '$.speakers.min_words')::integer, 1)
            from {{ ref('stg_speakers_settings') }}
        ) as is_long
    from turns_in_runs
),

-- A short run is an interjection, unless its speaker already has the floor.
on_the_floor as (
    select * from runs
    window in_order as (partition by collection, stream_id, debate order by turn_number)
    qualify is_long or speaker = lag(if(is_long, speaker, null) ignore nulls) over in_order
),

starts as (
    select
        *,
        coalesce(speaker != lag(speaker) over in_order, true)
        or coalesce(debate, '') != coalesce(lag(debate) over in_order, '') as starts_speech
    from on_the_floor
    window in_order as (partition by collection, stream_id order by turn_number)
),

-- Sittings go by date if all have one, and otherwise by name, with 9 before 10.
sittings as (
    select
        collection,
        stream_id,
        case
            when bool_and(count(posted_at) > 0) over (partition by collection) then min(posted_at)
        end as starts_at,
        list_transform(
            regexp_extract_all(stream_id, '\d+|\D+'),
            lambda piece: if(piece similar to '\d+', lpad(piece, 30, '0'), piece)
        ) as natural_name
    from {{ ref('int_named_turns') }}
    where speaker is not null
    group by collection, stream_id
),

numbered as (
    select
        starts.*,
        count_if(starts_speech) over in_order as speech_number
    from starts
    inner join sittings using (collection, stream_id)
    window in_order as (
        partition by collection order by starts_at, natural_name, stream_id, turn_number
    )
)

select
    collection,
    stream_id,
    speech_number::integer as speech_number,
    numbered.debate,
    numbered.speaker,
    arg_min(numbered.row_number, turn_number) as first_row,
    arg_min(numbered.extra, turn_number) as extra,
    count(*)::integer as turn_count,
    list(turn_number order by turn_number) as turn_numbers
from numbered
group by all
