package deliberate.internal.export;

import deliberate.internal.check.RunSelection;
import deliberate.internal.record.RunSource;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.story.StoryLookup;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a pack's bytes.
 *
 * @param stories finds the answers to held calls, which need not be among the selected runs
 * @param ledger null if the runs are not kept with a ledger
 * @param allowBroken whether a run with a broken chain goes in, marked, or stops the export
 */
public record ExportRequest(
    RunSource source,
    StoryLookup stories,
    @Nullable PackLedger ledger,
    RunSelection selection,
    @Nullable SigningKey key,
    @Nullable String keyId,
    boolean allowBroken,
    Instant now) {}
