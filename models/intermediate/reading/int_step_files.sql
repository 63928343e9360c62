{{ config(materialized='view') }}

select * from {{ unpack(ref('fit_reading'), 'int_step_files') }}
