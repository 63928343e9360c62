{{ config(materialized='view') }}

with log as (
    select
        *,
        count(published_year) over (partition by reader_id) > 0 as has_years,
        case read_on_precision
            when 'year' then bool_or(read_on_precision != 'year') over in_year
            when 'month' then bool_or(read_on_precision = 'day') over in_month
        end as is_among_exact
    from {{ ref('int_reading_log') }}
    window
        in_year as (partition by reader_id, year(read_on)),
        in_month as (partition by reader_id, date_trunc('month', read_on))
),

reasons as (
    select
        source_file as file,
        row_number,
        unnest([
            'The reading of `' || record_id || '` is not modelled: ' || left_out_because,
            if(is_repeat, format(
                '`{}` repeats a modelled reading next to it, so the two count as one', record_id
            ), null),
            if(is_among_exact, format(
                '`{}` is dated only to the {}, so row order places it among the more exact dates',
                record_id, read_on_precision
            ), null),
            if(year(read_on) < published_year, format(
                '`{}` was read in {}, before its listed publication in {}; it counts as available '
                || 'from its first reading', record_id, year(read_on), published_year
            ), null),
            if(is_modelled and not is_repeat and published_year is null and has_years, format(
                '`{}` has no publication year, so it is always available to the null and is left '
                || 'out of publication order', record_id
            ), null)
        ]) as reason
    from log
)

select * from reasons
where reason is not null
