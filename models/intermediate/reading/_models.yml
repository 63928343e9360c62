models:
  - name: int_alphabetical_runs
    description: >-
      One row per row of an undated log that is listed by author or title, with its alphabetical
      run. A log counts as such if three steps in four go one way, and chance would do so less than
      once in 10,000. One that is sorted from end to end is a single run.

  - name: int_reading_log
    description: >-
      One row per entry of a log, in reading order, with its tie and its position among the modelled
      readings.

  - name: int_reading_order
    description: >-
      One row per reader and position: the modelled readings, with repeats collapsed into the first.

  - name: int_comparable_orders
    description: >-
      One row per reader, ordering and position, taking each record with a year once, in the order
      first read and in the order published.

  - name: int_reader_logs
    description: One row per reader, saying how much of the log is modelled and in a known order.

  - name: int_reader_periods
    description: One row per reader and period that applies, with the positions that fall inside.

  - name: int_surprise_tests
    description: >-
      One row per reader, ordering and measure: the fitted columns of `surprise_summary`, and
      excess_bits.

  - name: int_surprise_controls
    description: "One row per reader, measure and control: the fitted columns of `surprise_controls`."

  - name: int_step_files
    description: One row per Parquet file in the cache that holds some readers' int_step_contributions, in order.
    columns:
      - {name: name, data_type: varchar}

  - name: int_step_contributions
    description: One row per reader and step, with its surprise split among the main fit's topics.
    columns:
      - {name: reader_id, data_type: varchar}
      - {name: position, data_type: integer}
      - {name: text_to_text_bits, data_type: "double[]"}
      - {name: text_to_past_bits, data_type: "double[]"}

  - name: int_log_problems
    description: One row per entry of a log and reason why it was left out or adjusted.

  - name: int_reading_problems
    description: One row per input of the reading study that was left out or adjusted.
    columns:
      - {name: file, data_type: varchar}
      - {name: row_number, data_type: bigint}
      - {name: reason, data_type: varchar}

unit_tests:
  - name: readings_are_ordered_by_date_and_tied_within_one
    model: int_reading_log
    config: {tags: [ci]}
    given:
      - input: ref('stg_readings')
        format: csv
        rows: |
          reader_id,source_file,row_number,record_id,read_on,read_on_precision,tie_group
          dated,f,1,a,1838-03-02,day,
          dated,f,2,b,1838-03-02,day,
          dated,f,3,a,1838-03-02,day,
          dated,f,4,b,1838-01-01,year,
          dated,f,5,lost,1838-07-01,day,
          dated,f,6,c,1837-12-31,day,
          dated,f,7,c,,,
          dated,f,8,a,1839-01-01,year,
          paged,f,9,a,,,one
          paged,f,10,b,,,one
          paged,f,11,c,,,two
          paged,f,12,a,,,
          paged,f,13,b,,,
      - input: ref('int_record_mixtures')
        rows: [{record_id: a}, {record_id: b}, {record_id: c}]
      - {input: ref('int_records'), rows: []}
      - {input: ref('int_topic_records'), format: sql, rows: "select '' as record_id, '' as reason"}
      - {input: ref('stg_reading_settings'), format: sql, rows: "select '{}'::json as settings"}
      - input: ref('int_alphabetical_runs')
        format: sql
        rows: >-
          select '' as reader_id, '' as source_file, 0 as row_number, '' as sorted_by,
          0 as run_number
    expect:
      format: csv
      rows: |
        row_number,log_number,tie_number,position,is_repeat
        6,1,1,1,false
        1,2,2,2,false
        2,3,2,3,false
        3,4,2,2,true
        4,5,3,3,true
        5,6,4,,false
        8,7,5,4,false
        7,8,6,,false
        9,1,1,1,false
        10,2,1,2,false
        11,3,2,3,false
        12,4,3,4,false
        13,5,4,5,false

  - name: steps_count_the_unmodelled_readings_between_them
    model: int_reading_order
    config: {tags: [ci]}
    given:
      - input: ref('int_reading_log')
        format: csv
        rows: |
          reader_id,record_id,position,tie_number,is_modelled,is_repeat,left_out_so_far
          r,lost,,1,false,false,1
          r,a,1,2,true,false,1
          r,a,1,3,true,true,1
          r,lost,,4,false,false,2
          r,lost,,4,false,false,3
          r,b,2,4,true,false,3
          r,a,3,4,true,false,3
    expect:
      rows:
        - {position: 1, record_id: a, skipped_readings: 1, is_reread: false, tie_size: 1}
        - {position: 2, record_id: b, skipped_readings: 2, is_reread: false, tie_size: 2}
        - {position: 3, record_id: a, skipped_readings: 0, is_reread: true, tie_size: 2}
