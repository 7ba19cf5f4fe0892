package deliberate.testkit;

import deliberate.api.Refusal;
import deliberate.internal.mask.Mask;
import deliberate.internal.mask.Placeholders;
import deliberate.internal.policy.ResultVerdict;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assertions;

/** What the gate did with one call. A failed assertion says what it did instead, and why. */
public final class Simulation {
  private final String tool;
  private final @Nullable Refusal refusal;
  private final String shown;
  private final Map<String, @Nullable Object> received;

  Simulation(
      String tool,
      @Nullable Refusal refusal,
      String shown,
      Map<String, @Nullable Object> received) {
    this.shown = shown;
    this.received = received;
    this.tool = tool;
    this.refusal = refusal;
  }

  /** Empty if the tool would have run. */
  public Optional<Refusal> refusal() {
    return Optional.ofNullable(refusal);
  }

  public void assertRan() {
    if (refusal != null) {
      fail("run");
    }
  }

  /** Asserts that this rule denied the call; null stands for no rule, as with a default of deny. */
  public void assertDenied(@Nullable String rule) {
    refusedAs(Refusal.Kind.DENIED, rule, "be denied");
  }

  /**
   * Asserts that this rule held the call; null stands for the policy's default.
   *
   * @return the approval's id
   */
  public String assertHeld(@Nullable String rule) {
    return Objects.requireNonNull(
        refusedAs(Refusal.Kind.APPROVAL_REQUIRED, rule, "be held").approvalId());
  }

  /** Asserts that strict capture refused the call for want of a deliberation. */
  public void assertNeedsDeliberation() {
    if (refusal == null || refusal.kind() != Refusal.Kind.DELIBERATION_REQUIRED) {
      fail("need a deliberation");
    }
  }

  /** What the model would be shown: the result, masked or withheld, or the refusal. */
  public String shown() {
    return shown;
  }

  /**
   * Asserts that a value of this kind, such as {@code card}, was masked.
   *
   * @return the first one's placeholder
   */
  public String assertMasked(String kind) {
    assertRan();
    return Placeholders.in(shown).stream()
        .filter(placeholder -> placeholder.startsWith("[masked-" + kind + "-"))
        .findFirst()
        .orElseGet(
            () ->
                Assertions.fail(
                    "expected a masked " + kind + ", but " + tool + " showed: " + shown));
  }

  /** Asserts that the tool ran, and that this entry of {@code results:} withheld its result. */
  public void assertWithheld(String entry) {
    assertRan();
    String message = new ResultVerdict(Mask.NOTHING, entry, null, false).message(tool);
    if (!shown.equals(message) && !shown.startsWith(message + ":")) {
      Assertions.fail(
          "expected a result withheld by " + entry + ", but " + tool + " showed: " + shown);
    }
  }

  /** Asserts that a tool under {@code restore_for} got this value for an argument. */
  public void assertRestored(String argument, Object value) {
    assertRan();
    Assertions.assertEquals(
        value, received.get(argument), "the " + argument + " that " + tool + " got");
  }

  private Refusal refusedAs(Refusal.Kind kind, @Nullable String rule, String expected) {
    if (refusal == null || refusal.kind() != kind || !Objects.equals(refusal.rule(), rule)) {
      fail(expected + " by " + (rule == null ? "no rule" : rule));
    }
    return Objects.requireNonNull(refusal);
  }

  private void fail(String expected) {
    String instead = refusal == null ? "it ran" : "it was refused: " + refusal.message();
    Assertions.fail("expected " + tool + " to " + expected + ", but " + instead);
  }
}
