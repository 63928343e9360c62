with items as (
    select
        *,
        rtrim(lower(nfc_normalize(group_id)), '.') as loose_group,
        count(*) over (partition by dataset, group_id) as uses
    from {{ ref('int_share_items') }}
    where fault is null
),

spelt as (
    -- "Poetry" and "poetry" are one group, under the commoner spelling.
    select
        * replace (
            first(group_id)
                over (partition by dataset, loose_group order by uses desc, group_id asc)
                as group_id
        )
    from items
),

cells as (
    select * from {{ ref('stg_shares') }}
    union all by name
    select
        'study.yml' as source_file,
        dataset,
        group_id,
        year,
        count(*) as total,
        count(*) filter (is_selected) as selected
    from spelt
    group by dataset, group_id, year
)

select
    *,
    -- A slope needs two years, and would otherwise be the prior passed off as a result.
    coalesce(
        min(year) filter (total > 0) over datasets < max(year) filter (total > 0) over datasets,
        false
    ) as is_fitted
from cells
window datasets as (partition by dataset)
