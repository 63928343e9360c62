models:
  - name: fit_topics
    description: Every topic fit, packed as one column for each table that the fits fill.

  - name: int_topic_candidates
    description: >-
      One row per record, with what selects it for a fit. Readings reach it only under
      `train_on: read`, so that otherwise a new reading refits nothing.

  - name: describe_records
    description: One row per record, with what the catalog says of its subject, less its authors' names and its owner's shelves.
    columns:
      - {name: record_id, data_type: varchar}
      - {name: title, data_type: varchar}
      - {name: headings, data_type: "varchar[]"}
      - {name: abstract, data_type: varchar}
      - {name: reason, data_type: varchar, description: Why that is too little to model. NULL if it is enough.}

  - name: int_topic_sources
    description: One row per source that topics could come from, as in topic_sources.

  - name: int_topic_choice
    description: One row per source to fit. It holds no counts, so that a new reading seldom changes it.

  - name: int_topic_records
    description: One row per record, as in record_texts, for the intermediate models of other areas.

  - name: int_fit_mixtures
    description: One row per fit and record that it models. The pooled fits all model the same records.
    columns:
      - {name: fit_id, data_type: integer}
      - {name: record_id, data_type: varchar}
      - {name: mixture, data_type: "double[]", description: "The shares, in the order of the fit's topic ids."}

  - name: int_record_mixtures
    description: >-
      One row per modelled record. `mixture` is that of the main fit. `pooled_mixture` lays those of
      the pooled fits side by side, each divided by their number, so that its KL is the mean of theirs.

  - name: int_topic_words
    description: One row per topic of the main fit, if it has words.
    columns:
      - {name: topic_id, data_type: integer}
      - {name: probabilities, data_type: "double[]", description: "One for each word, in the order of the vocabulary."}

  - name: int_word_files
    description: One row per Parquet file in the cache that holds a part of record_words, in order.
    columns:
      - {name: name, data_type: varchar}

  - name: int_topics_problems
    description: One row per input that the topic fits could not use.
    columns:
      - {name: file, data_type: varchar}
      - {name: row_number, data_type: bigint}
      - {name: reason, data_type: varchar}
