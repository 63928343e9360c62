"""The methods, in prose, from the settings and fits of the build itself."""

import json
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from wending.settings.selection import Shares

Values = dict[str, Any]

_SOURCES = {
    "reading": "Murdock, J., Allen, C. and DeDeo, S. (2017). Exploration and Exploitation of "
    "Victorian Science in Darwin’s Reading Notebooks. Cognition 159, 117-126.",
    "flights": "Lévy Flights of the Collective Imagination (2018). arXiv:1812.04013.",
    "selection": "Daniel Saunders’s multilevel reanalysis of Rafael Ventura’s study of formal "
    "methods in philosophy of science (daniel-saunders-phil/hbms-for-philosophy-of-science).",
    "rates": "Riddell, A. and Betancourt, M. Reassembling the English Novel, 1789-1919. "
    "Journal of Cultural Analytics. doi:10.22148/001c.19102.",
}
_ENGINES = {"wending": "collapsed variational inference (CVB0)", "gensim": "gensim"}
_CLEANING = {
    "strip_gutenberg": "stripping Project Gutenberg’s boilerplate",
    "join_hyphens": "joining words hyphenated across lines",
    "lower_case": "lower-casing",
    "fold_accents": "folding accents",
    "drop_digits": "dropping tokens with digits",
    "drop_stop_words": "dropping standard stop words",
}


@dataclass(frozen=True)
class Methods:
    paragraphs: list[str]
    sources: list[str]


def describe_methods(warehouse: DuckDBPyConnection, sections: Collection[str]) -> Methods:
    """A paragraph for each of these sections, and the works that they cite by number."""
    [build] = _rows(warehouse, "from builds")
    settings, versions = json.loads(build["settings"]), json.loads(build["versions"])
    cited = [name for name in _SOURCES if name in sections]
    paragraphs = []
    for name, describe in _PARAGRAPHS.items():
        if name in sections:
            citation = f"[{cited.index(name) + 1}]" if name in cited else ""
            paragraphs.append(" ".join(describe(warehouse, settings, citation)))
    paragraphs.append(
        f"All results come from Wending {versions['wending']} with seed {build['seed']}. The "
        "table builds holds every setting, the libraries’ versions and a hash of each input."
    )
    return Methods(paragraphs, [_SOURCES[name] for name in cited])


def _rows(warehouse: DuckDBPyConnection, query: str) -> list[Values]:
    return warehouse.sql(query).pl().to_dicts()


def _listed(items: Iterable[Any]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def _verdict(is_converged: bool) -> str:
    return "converged" if is_converged else "did not converge"


def _topics(warehouse: DuckDBPyConnection, settings: Values, _: str) -> Iterable[str]:
    main, *others = _rows(warehouse, "from topic_fits order by fit_id")
    [texts] = _rows(
        warehouse,
        """
        select count(*) as modelled, count_if(is_trained)::bigint as trained,
            (select count(*) from vocabulary) as words,
            (select list_contains(json_keys(input_hashes), 'stop_words.txt') from builds)
                as has_stop_list
        from record_texts where is_modelled
        """,
    )
    if main["engine"] == "imported":
        yield (
            f"The mixtures of {main['topic_count']} topics for {texts['modelled']:,} texts were "
            "fitted elsewhere and imported."
        )
        if floor := main["mixture_floor"]:
            yield f"Some shares were zero, so each was mixed with the uniform at weight {floor:g}."
        return
    yield from _preparation(settings, main, texts["has_stop_list"])
    yield (
        f"Latent Dirichlet allocation (Blei et al., 2003) with {main['topic_count']} topics "
        f"(α = {main['alpha']:g}, η = {main['eta']:g}) was fitted to {texts['trained']:,} texts "
        f"and {texts['words']:,} distinct words by {_ENGINES[main['engine']]}, and "
        f"{_verdict(main['converged'])} in {main['sweeps']:,} sweeps."
    )
    if inferred := texts["modelled"] - texts["trained"]:
        yield f"Mixtures were then inferred for {inferred:,} more."
    if others:
        counts = _listed(sorted({fit["topic_count"] for fit in others}))
        yield f"For robustness, {len(others)} further fits used other seeds and {counts} topics."


def _preparation(settings: Values, fit: Values, has_stop_list: bool) -> Iterable[str]:
    words, topics = settings["words"], settings["topics"]
    steps = [step for name, step in _CLEANING.items() if words[name]]
    if words["stop_words"] or has_stop_list:
        steps.append("dropping the study’s own stop words")
    if words["inner_punctuation"] != "keep":
        verb = "dropping" if words["inner_punctuation"] == "drop" else "splitting"
        steps.append(f"{verb} tokens with inner punctuation")
    if words["min_length"] > 1:
        steps.append(f"dropping words of under {words['min_length']} characters")
    if steps:
        yield f"Texts were prepared by {_listed(steps)}."
    limits = [f"fewer than {fit['min_count']:,}"] if (fit["min_count"] or 0) > 1 else []
    limits += [f"more than {fit['max_count']:,}"] if fit["max_count"] else []
    if limits:
        yield f"Words that occur {' or '.join(limits)} times were dropped."
    if topics["languages"] == "dominant":
        yield "Only the corpus’s dominant language was modelled."
    elif topics["languages"] != "all":
        yield f"The languages modelled were {', '.join(topics['languages'])}."
    if topics["genres"]:
        yield f"The genres modelled were {_listed(topics['genres'])}."
    if topics["skip_genres"]:
        yield f"The genres left out were {_listed(topics['skip_genres'])}."
    if topics["sample_words"]:
        yield f"Each text was reduced to a random sample of {topics['sample_words']:,} words."


def _reading(warehouse: DuckDBPyConnection, settings: Values, source: str) -> Iterable[str]:
    nulls, epochs = settings["nulls"], settings["epochs"]
    [used] = _rows(
        warehouse,
        """
        select count(distinct reader_id) as readers, max(permutations) as most_orders
        from reader_comparison where mean_bits is not null
        """,
    )
    if not used["readers"]:
        yield "No reader had enough modelled readings to measure surprise."
        return
    yield (
        f"Following {source}, a reading’s surprise is the divergence (Kullback & Leibler, 1951), "
        "in bits, of its topic mixture from that of the previous text or from the mean of all "
        f"earlier ones. It was compared with {nulls['permutations']:,} random orders of the same "
        "readings, "
        + (
            "in which no title comes before its year of publication."
            if nulls["respect_publication"]
            else "drawn without regard to publication dates."
        )
    )
    if (used["most_orders"] or 0) > nulls["permutations"]:
        yield f"Readers whom none of these matched were given up to {used['most_orders']:,}."
    if used["readers"] > 1:
        yield "P-values were adjusted across readers by the Benjamini–Hochberg procedure."
    shortest = f"{100 * epochs['min_share']:g}% of the readings"
    if epochs["min_years"]:
        shortest = f"{epochs['min_years']:g} years where the log has dates"
    chosen = (
        f"chosen by a block permutation test at the {100 * epochs['level']:g}% level, in place "
        "of that paper’s AIC"
    )
    if epochs["count"]:
        chosen = f"fixed at {epochs['count']} where that many fit"
    yield (
        "Epochs are Gaussian segments of excess surprise, found by exact search and spanning at "
        f"least {shortest}. Their number was {chosen}."
    )


def _flights(_: DuckDBPyConnection, settings: Values, source: str) -> Iterable[str]:
    streams = settings["streams"]
    cut = {
        "words": f"chunks of {_listed(streams['chunk_words'])} words",
        "turns": "its turns or paragraphs",
        "count": f"{streams['chunk_count']} chunks",
    }[streams["chunking"]]
    scaled = {
        "calibrated": ", scaled down so that the flight spreads over the topics as the chunks do",
        "paper": ", as in the paper, which overstates σ",
    }[streams["estimator"]]
    dropped = streams["common_words"]
    yield (
        f"Following {source}, each stream was cut into {cut}"
        + (f", once the {dropped} commonest words were dropped." if dropped else ".")
    )
    yield (
        f"For each cut, {streams['topic_count']} topics were fitted to each {streams['context']} "
        f"by {streams['sweeps']:,} sweeps of Gibbs sampling. A chunk’s mixture was modelled as "
        "Dirichlet, with α plus λ times the previous mixture as its parameter, and the focus λ "
        f"as log-normal with parameters μ and σ. α was the fitted topic prior{scaled}. μ and σ "
        "were fitted to the KL divergences between neighbouring chunks, by a likelihood simulated "
        "through the topic counts. The null is the same chunks shuffled."
    )
    if streams["window_chunk_words"] != []:
        yield (
            f"Streams were compared on up to {streams['max_windows']} equal windows of "
            f"{streams['window_chunks']} chunks."
        )


def _selection(warehouse: DuckDBPyConnection, settings: Values, source: str) -> Iterable[str]:
    yield (
        f"Following {source}, each group’s share was regressed on the year, with no, partial and "
        "complete pooling, and sampled by NUTS in four chains. Intervals are 95% highest-density."
    )
    for fit in _rows(
        warehouse,
        """
        from selection_fits where pooling = if(group_count = 1, 'none', 'partial')
        order by dataset
        """,
    ):
        yield (
            f"For {fit['dataset']}, the likelihood was {fit['likelihood'].replace('_', '-')} with "
            f"a {fit['link']} link, and the main fit "
            f"{_verdict(fit['is_converged'])} in "
            f"{fit['draw_count']:,} draws."
        )
        yield _priors(settings["shares"].get(fit["dataset"], {}), fit["pooling"])


def _priors(given: Values, pooling: str) -> str:
    # A data set that study.yml does not name has the defaults.
    priors = Shares(**given).priors
    if pooling == "none":
        return (
            f"Its priors were Normal(0, {priors.intercept_sd:g}) for the intercept and "
            f"Normal(0, {priors.slope_sd:g}) for the slope."
        )
    return (
        f"Its priors were Normal(0, {priors.population_intercept_sd:g}) and "
        f"Normal(0, {priors.population_slope_sd:g}) for the mean intercept and slope, and "
        f"Exponential({priors.intercept_spread_rate:g}) and "
        f"Exponential({priors.slope_spread_rate:g}) for their spreads."
    )


def _rates(warehouse: DuckDBPyConnection, settings: Values, source: str) -> Iterable[str]:
    yield (
        f"Following {source}, the yearly rate is an exponential trend with Gaussian-process "
        "departures, and each series a negative binomial count tied to that rate by its role. It "
        "was sampled in four chains, by Hamiltonian Monte Carlo in coordinates from a Laplace "
        "approximation. Intervals are central 90%, and publication_parameters gives each prior."
    )
    for fit in _rows(
        warehouse,
        """
        select dataset, min(year) as first_year, max(year) as last_year,
            bool_and(is_converged) as is_converged
        from publication_rates group by dataset order by dataset
        """,
    ):
        given = settings["counts"][fit["dataset"]]
        evidence = [f"{name} ({one['role']})" for name, one in given["series"].items()]
        if given["beliefs"]:
            evidence.append(f"stated beliefs about {_listed(given['beliefs'])}")
        yield (
            f"For {fit['dataset']}, {fit['first_year']} to {fit['last_year']}, the evidence was "
            f"{_listed(evidence)}. The rates {_verdict(fit['is_converged'])}."
        )


_PARAGRAPHS: dict[str, Callable[[DuckDBPyConnection, Values, str], Iterable[str]]] = {
    "topics": _topics,
    "reading": _reading,
    "flights": _flights,
    "selection": _selection,
    "rates": _rates,
}
