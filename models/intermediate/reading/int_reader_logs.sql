{{ config(materialized='view') }}

with logs as (
    select
        reader_id,
        min(source_file) as file,
        count(*)::integer as logged_readings,
        count_if(is_modelled) / count(*) as modelled_share,
        count(read_on) > 0 as is_dated,
        any_value(sorted_by) as sorted_by
    from {{ ref('int_reading_log') }}
    group by reader_id
)

select
    logs.*,
    count(steps.position)::integer as positions,
    count(distinct steps.tie_number) as ties,
    count(*) filter (steps.tie_size > 1)::integer as tied_readings,
    -- About 2 in n + 1 of the pairs that a tie of n is averaged over were really neighbours.
    avg(if(steps.skipped_readings = 0, 2 / (steps.tie_size + 1), 0)) filter (steps.position > 1)
        as consecutive_share
from logs
left join {{ ref('int_reading_order') }} as steps using (reader_id)
group by all
