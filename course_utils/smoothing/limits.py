"""The limits by which `smooth` decides. docs/smoothing.md shows each at work."""

CLEAR = 1.645  # Standard errors. Chance goes so far in a given direction once in 20 times.
FEW = 20  # Fewer values than this say too little about their variance or their correlation.
NEIGHBOURS = 5  # The fewest rows whose median ignores two outliers. Also the steps that make a gap.
FAR = 6  # In σ: an outlier. Gaussian noise goes so far once in 500 million rows.
TAIL = (0.75, 0.9)  # The quantiles that show how long a tail the noise has.
LONGEST_CYCLE = 24  # In rows: the hours of a day.
MOST_CORRELATION = 0.95  # Nearer to 1, noise cannot be told from a trend.
MOST_POINTS = 5_000  # For speed, τ is searched for on about this many.
