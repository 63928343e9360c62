wending:
  target: study
  outputs:
    study:
      type: duckdb
      # The private folder lies beside the outputs: `.out.wending` for `out`.
      path: >-
        {%- set study = env_var('WENDING_STUDY', '') -%}
        {%- set out = env_var('WENDING_OUT', '') or (study and study ~ '/out') -%}
        {%- set above, slash, name = (out | replace('\\', '/')).rstrip('/').rpartition('/') -%}
        {{ env_var('WENDING_PRIVATE', '') or (out and above ~ slash ~ '.' ~ name ~ '.wending')
        or '.' }}/working.duckdb
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        # Merging the short row groups of a table of long lists would hold it all in memory.
        max_vacuum_tasks: 0
        # A parallel sum of doubles depends on which thread finishes first.
        threads: 1
