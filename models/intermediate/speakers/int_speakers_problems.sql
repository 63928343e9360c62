with used as (
    select collection, stream_id, sum(turn_count) as turn_count
    from {{ ref('int_speeches') }}
    group by collection, stream_id
),

left_out as (
    select collection, stream_id, count(*) - coalesce(any_value(used.turn_count), 0) as turn_count
    from {{ ref('stg_stream_turns') }}
    left join used using (collection, stream_id)
    group by collection, stream_id
    having count(speaker) > 0
)

select
    collection,
    'Turns in no speech, as interjections or for want of a speaker or text: '
    || left_out.turn_count as reason,
    streams.source_file as file,
    null::bigint as row_number
from left_out
inner join {{ source('raw', 'streams') }} as streams using (collection, stream_id)
where left_out.turn_count > 0

union all

select
    collection,
    format('Read as one {}: {}', column_name, string_agg(cell, '; ' order by cell)) as reason,
    'streams/' || collection as file,
    null as row_number
from {{ source('raw', 'turn_labels') }}
where label is not null
group by collection, column_name, label
having count(*) > 1

union all

select collection, reason, 'streams/' || collection as file, null as row_number
from {{ unpack(ref('fit_speakers'), 'int_speakers_problems') }}
