# How a series of search interest becomes a stage. The floor is its level in the quietest fifth of the window, and
# the height is from there to its top. In a monthly series, read months for weeks.
format: 1
least_weeks: 4        # with less, the stage is unknown
window_weeks: 26
spike: 1.5            # a point this many times its neighbours is a spike, and is ignored
lift: 1.6             # steady, unless the top is this many times the floor
noise_multiple: 4     # and the height this many times the usual change between points
fallen: 0.3           # fatigue, once this share of the height is lost
still_climbing: 0.45  # past the peak, once growth is under this share of its average on the way up
emerging_weeks: 3     # emerging, for this long after it leaves the floor
settled_weeks: 8      # steady again after this long on a plateau
forgotten_weeks: 16   # or this long after its top
expires_days: 14      # how long a digest may be recommended
