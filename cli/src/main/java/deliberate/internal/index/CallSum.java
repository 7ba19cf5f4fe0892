package deliberate.internal.index;

/** The calls of one group in a period that starts at this minute since 1970; 0 means no time. */
public record CallSum(long minute, CallGroup group, long calls) {}
