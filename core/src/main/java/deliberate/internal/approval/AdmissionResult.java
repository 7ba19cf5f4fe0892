package deliberate.internal.approval;

import deliberate.api.Approval;
import deliberate.api.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the limits and approvals make of a call.
 *
 * @param admitted whether it may start; if so it has been counted, and its approval used
 * @param verdict the strictest of the rules' and the limits'
 * @param observed the verdicts of the exceeded limits that are in {@code mode: observe}
 * @param approval the one that it runs on, or that stops it
 */
public record AdmissionResult(
    boolean admitted, Verdict verdict, List<Verdict> observed, @Nullable Approval approval) {}
