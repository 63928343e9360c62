{{ config(materialized='view') }}

with entries as (
    select
        readings.reader_id,
        readings.source_file,
        readings.row_number,
        split_part(split_part(records.author, ';', 1), ',', 1) as author,
        records.title
    from {{ ref('stg_readings') }} as readings
    left join {{ ref('int_records') }} as records using (record_id)
    qualify
        bool_and(readings.read_on is null and readings.tie_group is null)
            over (partition by readings.reader_id)
),

spellings as (
    select
        reader_id,
        source_file,
        row_number,
        unnest(['author', 'author', 'title', 'title']) as sorted_by,
        unnest([1, 2, 3, 4]) as spelling,
        unnest([
            author,
            regexp_extract(author, '(\S+)\s*$', 1),
            title,
            regexp_replace(title, '^(the|an?) ', '', 'i')
        ]) as name
    from entries
),

keyed as (
    -- Letters only: "Letter 1", "Letter 2" and so on are in a real order.
    select distinct
        * exclude (name),
        nullif(regexp_replace(strip_accents(lower(name)), '\PL', '', 'g'), '') as sort_key
    from spellings
),

steps as (
    select
        *,
        lag(sort_key ignore nulls) over in_order as previous_key,
        (sort_key > previous_key)::integer - (sort_key < previous_key)::integer as step,
        row_number() over in_order as place,
        if(sort_key is null, null, rank() over (partition by reader_id, spelling order by sort_key))
            as sorted_place
    from keyed
    window in_order as (partition by reader_id, spelling order by source_file, row_number)
),

sorted as (
    -- In a random order, rises less falls have mean 0 and variance (steps + 2) / 3.
    select
        reader_id,
        spelling,
        sum(step) as net_rises,
        abs(corr(place, sorted_place)) > 0.9 as is_one_list
    from steps
    group by reader_id, spelling
    having abs(net_rises) >= greatest(sum(abs(step)) / 2, 4 * sqrt((sum(abs(step)) + 2) / 3))
    qualify row_number() over (partition by reader_id order by abs(net_rises) desc, spelling) = 1
)

select
    reader_id,
    source_file,
    row_number,
    sorted_by,
    sum(coalesce(step * net_rises < 0 and not is_one_list, false)::integer)
        over (partition by reader_id order by place) as run_number
from steps
inner join sorted using (reader_id, spelling)
