-- The books are seven of the paper's nine. Four 2013 sittings of the French Assembly stand in for
-- its days of 1791, and threads from three forums about university life stand in for its Reddit
-- threads. The paper gives neither its number of topics nor its likelihood.
with treatise as (
    select * from levy_fits
    where stream_id = 'hume-treatise' and not is_shuffled
),

kinds as (
    select
        window_words,
        if(mean_depth is null, collection, 'threads') as kind,
        avg(mu) as mu,
        avg(sigma) as sigma
    from levy_limits
    group by all
),

figures (figure, ours) as (
    select
        format('Treatise: median focus at {} words', chunk_words) as figure,
        format('{:.2f}', median_focus) as ours
    from treatise
    where chunk_words in (25, 250)
    union all
    select
        'Treatise: sigma from 25 to 250 words', format(
            '{:.2f} to {:.2f} ({:.2f} to {:.2f} by the paper''s estimator)',
            arg_min(sigma, chunk_words), arg_max(sigma, chunk_words),
            arg_min(paper_sigma, chunk_words), arg_max(paper_sigma, chunk_words)
        )
    from treatise
    union all
    select
        'Books: largest median focus of shuffled chunks', format(
            '{:.2f} (the next of {} fits is {:.2f})',
            max(median_focus), count(*), max(median_focus, 2)[2]
        )
    from levy_fits
    where collection = 'philosophy' and is_shuffled
    union all
    select
        'Philosophy limit region: ' || unnest(['mu', 'sigma']),
        format('{:.2f} (sd {:.2f})', unnest([mu, sigma]), unnest([mu_sd, sigma_sd]))
    from levy_regions
    where collection = 'philosophy' and window_words is null
    union all
    select
        'Philosophy limit region: centre by the paper''s estimator',
        format('mu {:.2f}, sigma {:.2f}', avg(paper_mu), avg(paper_sigma))
    from levy_fits
    where collection = 'philosophy' and chunk_words = 250 and not is_shuffled
    union all
    select 'Books inside that region', format('{} of {}', count_if(is_inside), count(*))
    from levy_region_members
    where collection = 'philosophy' and region_collection = collection and window_words is null
    union all
    select
        upper(kind[1]) || kind[2:] || ': mu and sigma at 250 words',
        format('{:.2f} and {:.2f}', mu, sigma)
    from kinds
    where kind in ('debates', 'threads') and window_words is null
    union all
    select
        'Books less threads: mu, ' || if(books.window_words is null, 'whole', 'equal windows'),
        format('{:+.2f}', books.mu - threads.mu)
    from kinds as books
    inner join kinds as threads on books.window_words is not distinct from threads.window_words
    where
        books.kind = 'philosophy'
        and threads.kind = 'threads'
        and coalesce(books.window_words = 7500, true)
    union all
    select
        'Slope of mu on thread depth, ' || if(window_words is null, 'whole', 'equal windows'),
        format('{:+.2f} (90% interval {:+.2f} to {:+.2f})', slope, slope_low, slope_high)
    from levy_depth_effects
    where collection is null and coalesce(window_words = 7500, true)
)

select * from figures
