{{ config(materialized='ephemeral') }}

select * from {{ each_file(ref('int_step_files')) }}
