{{ config(materialized='view') }}

select
    *,
    mean_bits - null_mean_bits as excess_bits
from {{ unpack(ref('fit_reading'), 'surprise_summary') }}
