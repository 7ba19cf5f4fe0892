package deliberate.internal.export;

import deliberate.internal.merkle.Checkpoint;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a pack's {@code ledger} folder shows.
 *
 * @param proved the runs that the checkpoint lists just as they are in the pack
 * @param erased those of them that it lists as changed by an erasure
 * @param leftOut what the manifest says, which the pack alone cannot prove
 * @param timestamp the time that an authority's reply states, whoever signed it
 */
public record ProofReport(
    Checkpoint checkpoint,
    long proved,
    long erased,
    @Nullable LeftOutRuns leftOut,
    @Nullable Instant timestamp) {}
