models:
  - name: topic_mixtures
    config: {materialized: table}  # dbt enforces constraints only in its own materializations
    description: One row per modelled record and topic of the main fit. A record's shares are positive and sum to 1.
    data_tests:
      - keyed_and_finite: {arguments: {key: [record_id, topic_id]}}
    columns:
      - {name: record_id, data_type: varchar, description: The record.}
      - {name: topic_id, data_type: integer, description: "The topic, from 1."}
      - name: share
        data_type: double
        description: The topic's share of the record.
        constraints: [{type: check, expression: share > 0}]

  - name: topic_words
    description: One row per topic and word of the main fit. Empty when the topics are genres or given mixtures.
    data_tests:
      # Millions of rows, whose keys come from their places in lists.
      - keyed_and_finite: {arguments: {key: [topic_id, word]}, config: {tags: [ci]}}
    columns:
      - {name: topic_id, data_type: integer, description: "The topic, from 1."}
      - {name: word, data_type: varchar, description: "The word, after cleaning."}
      - {name: probability, data_type: double, description: The word's probability in the topic. A topic's probabilities sum to 1.}

  - name: topics
    description: One row per topic of the main fit.
    data_tests:
      - keyed_and_finite: {arguments: {key: [topic_id]}}
    columns:
      - {name: topic_id, data_type: integer, description: "From 1, the topic with the most tokens. Given mixtures keep their columns' order."}
      - {name: prevalence, data_type: double, config: {tags: [from_sql]}, description: The topic's mean share of the records trained on.}
      - {name: token_share, data_type: double, config: {tags: [from_sql]}, description: "The same mean, with each record weighted by its tokens."}
      - {name: top_words, data_type: varchar, description: "The ten most probable words, best first, parted by commas."}
      - {name: relevant_words, data_type: varchar, description: "The ten most relevant words (lambda 0.6), which marks down words common in every topic."}
      - {name: coherence, data_type: double, description: "Mean NPMI of the top words' pairs, by the passages (or whole records) that hold both. From -1 to 1."}
      - name: label
        data_type: varchar
        description: Its label from topics.labels, its genre or its column of mixtures.csv, and otherwise its three most relevant words.
        data_tests:
          - not_null: {config: {tags: [ci]}}

  - name: pooled_topics
    description: One row per topic of each pooled fit, with its counterpart in the main fit.
    data_tests:
      - keyed_and_finite: {arguments: {key: [fit_id, topic_id]}}
    columns:
      - {name: fit_id, data_type: integer, description: "The fit, as in topic_fits."}
      - {name: topic_id, data_type: integer, description: "The topic's number in that fit, from 1."}
      - {name: top_words, data_type: varchar, description: "The ten most probable words, best first, parted by commas."}
      - {name: relevant_words, data_type: varchar, description: "The ten most relevant words, as in topics."}
      - {name: coherence, data_type: double, description: "Mean NPMI of the top words' pairs, as in topics."}
      - name: main_topic_id
        data_type: integer
        description: The main fit's topic that lies on most nearly the same records.
        data_tests:
          - relationships: {arguments: {to: ref('topics'), field: topic_id}, config: {tags: [ci]}}
      - {name: similarity, data_type: double, description: "The cosine between the square roots of the two topics' shares of the records. 1 for the same topic."}

  - name: record_words
    description: One row per record whose text or description is modelled, with its word counts. Unnest both lists together for one row per word.
    data_tests:
      - keyed_and_finite: {arguments: {key: [record_id]}}
    columns:
      - {name: record_id, data_type: varchar, description: The record.}
      - {name: word_ids, data_type: "integer[]", description: "Its words, as in vocabulary."}
      - {name: counts, data_type: "integer[]", description: How often each of them occurs.}

  - name: record_texts
    description: One row per record, with the length of its text and whether it is modelled.
    data_tests:
      - keyed_and_finite: {arguments: {key: [record_id]}}
    columns:
      - {name: record_id, data_type: varchar, description: The record.}
      - {name: language, data_type: varchar, description: "An ISO 639 code, from the catalog or else from the text's stop words. NULL if neither tells."}
      - {name: is_language_stated, data_type: boolean, description: Whether the catalog gives the language.}
      - {name: raw_token_count, data_type: bigint, description: "Words in all its volumes, before stop words and cut-offs."}
      - {name: token_count, data_type: bigint, description: "Words that the model sees, of its text or of its description."}
      - {name: is_modelled, data_type: boolean, config: {tags: [from_sql]}, description: Whether it has a mixture.}
      - {name: is_trained, data_type: boolean, description: Whether the topics were trained on it. NULL when the study gives its own mixtures.}
      - {name: reason, data_type: varchar, description: Why it is not modelled.}
      - {name: headings, data_type: "varchar[]", description: "Those of its subjects and genres that were used. NULL unless the topics come from the catalog."}

  - name: topic_sources
    description: One row per source that topics could come from, with how much of the study it describes.
    data_tests:
      - keyed_and_finite: {arguments: {key: [source]}}
    columns:
      - {name: source, data_type: varchar, description: "texts, catalog, or the study's own mixtures."}
      - {name: is_main, data_type: boolean, description: Whether the topics come from it.}
      - {name: is_check, data_type: boolean, description: "Whether it is fitted too, as a check."}
      - {name: record_count, data_type: bigint, description: "The records that have a text, a description or a given mixture."}
      - {name: reading_count, data_type: bigint, description: The entries of all logs that name one of those records.}
      - {name: share, data_type: double, description: "Their share of all entries, or with no log the share of the records."}
      - {name: has_log, data_type: boolean, description: Whether the study has any reading.}
      - {name: covers_most, data_type: boolean, description: Whether that share is over a half.}

  - name: topic_fits
    description: One row per topic fit, the main one, the others of its pool, and the checks.
    data_tests:
      - keyed_and_finite: {arguments: {key: [fit_id]}}
    columns:
      - {name: fit_id, data_type: integer, description: 0 for the main fit.}
      - {name: is_main, data_type: boolean, config: {tags: [from_sql]}, description: Whether this is the fit behind the other topic tables.}
      - {name: is_pooled, data_type: boolean, description: "Whether the reading tables average over it. The other fits are checks."}
      - name: source
        data_type: varchar
        description: What described the records, which is texts, catalog or the study's own mixtures.
        data_tests:
          - accepted_values: {arguments: {values: [texts, catalog, mixtures]}, config: {tags: [ci]}}
      - {name: engine, data_type: varchar, description: "wending or gensim for texts, genres or clusters for a catalog, embeddings for either, or imported for a study's own mixtures."}
      - {name: model, data_type: varchar, description: The sentence model of embeddings.}
      - {name: model_sha256, data_type: varchar, description: A hash of that model's files.}
      - {name: topic_count, data_type: integer, description: The number of topics.}
      - {name: seed_number, data_type: integer, description: "Which of the seeds derived from the study's seed, from 1."}
      - {name: alpha, data_type: double, description: The Dirichlet prior of mixtures.}
      - {name: eta, data_type: double, description: The Dirichlet prior of topics.}
      - {name: held_out_perplexity, data_type: double, description: "Perplexity of a tenth of the tokens, before the fit saw them. Lower is better."}
      - {name: coherence, data_type: double, description: The mean of the topics' coherence.}
      - {name: distinct_top_words, data_type: double, description: "Distinct words among all the topics' top ten, as a share."}
      - {name: sweeps, data_type: integer, description: "Passes over the corpus, before and after the held-out tokens joined it."}
      - {name: converged, data_type: boolean, description: Whether the last sweep moved less than topics.tolerance of the tokens.}
      - {name: min_count, data_type: bigint, description: Words that occur fewer times were dropped.}
      - {name: max_count, data_type: bigint, description: Words that occur more times were dropped. NULL for no limit.}
      - {name: mixture_floor, data_type: double, description: "The weight of the uniform in every mixture. NULL if none was needed."}
