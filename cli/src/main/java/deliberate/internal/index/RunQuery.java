package deliberate.internal.index;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Asks for the runs that have all these terms, and whose span of time overlaps this one. */
public record RunQuery(RunTerms terms, @Nullable Instant since, @Nullable Instant until) {}
