{{ config(materialized='view') }}

select turns.* replace (speakers.label as speaker, debates.label as debate)
from {{ ref('stg_stream_turns') }} as turns
left join {{ source('raw', 'turn_labels') }} as speakers
    on
        speakers.column_name = 'speaker'
        and turns.collection = speakers.collection and turns.speaker = speakers.cell
left join {{ source('raw', 'turn_labels') }} as debates
    on
        debates.column_name = 'debate'
        and turns.collection = debates.collection and turns.debate = debates.cell
