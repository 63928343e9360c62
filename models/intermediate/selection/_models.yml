models:
  - name: int_share_rules
    description: One row per data set that counts the study's own items, with the topic that it names.

  - name: int_share_words
    description: One row per data set that selects by words, and record that could be searched.
    config: {schema: intermediate}
    columns:
      - &dataset {name: dataset, data_type: varchar}
      - {name: record_id, data_type: varchar}
      - {name: is_selected, data_type: boolean}

  - name: int_share_items
    description: One row per record or reading and data set that counts it, or says why it cannot.

  - name: int_shares
    description: One row per data set, group and year, from files or from the study's own items.

  - name: fit_selection
    description: Every fit of every data set, packed as one column for each table that they fill.

  - name: int_selection_chains
    description: One row per data set, pooling, group, parameter and chain.
    columns:
      - *dataset
      - {name: pooling, data_type: varchar}
      - {name: group_id, data_type: varchar}
      - {name: parameter, data_type: varchar}
      - {name: chain, data_type: bigint}
      - {name: draws, data_type: "double[]"}
      - {name: is_converged, data_type: boolean}

  - name: int_selection_flat_priors
    description: One row per data set, group and parameter, unpooled under flat priors, if that fit converged.
    columns:
      - *dataset
      - {name: group_id, data_type: varchar}
      - {name: parameter, data_type: varchar}
      - {name: mean, data_type: double}
      - {name: hdi_low, data_type: double}
      - {name: hdi_high, data_type: double}

  - name: int_selection_problems
    description: One row per item, group or data set that could not be counted or fitted.
    columns:
      - {name: file, data_type: varchar}
      - {name: row_number, data_type: bigint}
      - {name: reason, data_type: varchar}

unit_tests:
  - name: a_topic_is_named_by_its_id_its_label_or_a_word
    model: int_share_rules
    config: {tags: [ci]}
    given:
      - input: source('raw', 'share_rules')
        rows: [{topic: "2"}, {topic: SEA}, {topic: Farm}, {topic: ship}, {topic: unknown}]
      - input: ref('fit_topics')
        format: sql
        rows: |
          select
              [
                  {topic_id: 1, label: 'Sea', relevant_words: 'ship, sail'},
                  {topic_id: 2, label: 'Land', relevant_words: null}
              ] as topics,
              [{word_id: 1, word: 'ship'}, {word_id: 0, word: 'farm'}] as vocabulary
      - input: ref('int_topic_words')
        format: sql
        rows: select unnest([1, 2]) as topic_id, unnest([[0.1, 0.9], [0.8, 0.2]]) as probabilities
    expect:
      rows:
        - {topic: "2", topic_id: 2, topic_words: Land}
        - {topic: SEA, topic_id: 1, topic_words: "ship, sail"}
        - {topic: Farm, topic_id: 2, topic_words: Land}
        - {topic: ship, topic_id: 1, topic_words: "ship, sail"}
        - {topic: unknown, topic_id: null, topic_words: null}
  - name: a_group_is_one_however_it_is_typed
    model: int_shares
    config: {tags: [ci]}
    given:
      - input: ref('stg_shares')
        rows: []
      - input: ref('int_share_items')
        format: csv
        rows: |
          dataset,group_id,year,is_selected
          d,poetry,1900,true
          d,poetry,1900,false
          d,POETRY.,1900,true
          d,Drama,1900,true
    expect:
      format: csv
      rows: |
        group_id,total,selected
        poetry,3,2
        Drama,1,1
