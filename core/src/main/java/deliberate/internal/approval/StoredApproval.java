package deliberate.internal.approval;

import deliberate.api.Alternative;
import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Approval.State;
import deliberate.api.Principal;
import deliberate.api.Verdict;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredFields;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An approval as it is stored.
 *
 * @param sealedCall the unredacted call, encrypted; erased once the call can no longer start
 * @param waitedUntil until when the caller that made it is waiting for the answer
 * @param cli {@code approvals.cli} in the config of that caller
 */
record StoredApproval(
    Approval approval,
    String binding,
    @Nullable String sealedCall,
    Instant waitedUntil,
    boolean cli,
    HoldOrigin origin,
    ApprovalProgress progress) {

  String id() {
    return approval.id();
  }

  String tool() {
    return approval.request().tool();
  }

  State state() {
    return approval.state();
  }

  boolean isOpen() {
    return state() == State.PENDING || state() == State.APPROVED;
  }

  /** The unredacted call, or null if it has been erased. */
  @Nullable HeldCall call(StoreKey key) {
    String place = ApprovalTransaction.key(id());
    return sealedCall == null ? null : HeldCall.parse(place, key.open(place, sealedCall));
  }

  StoredApproval withState(State state, @Nullable Answer answer, ApprovalProgress reached) {
    Approval was = approval;
    Approval now =
        new Approval(
            was.id(), state, was.request(), was.created(), was.expires(), was.repeat(), answer);
    String sealed = state == State.APPROVED ? sealedCall : null;
    return new StoredApproval(now, binding, sealed, waitedUntil, cli, origin, reached);
  }

  StoredApproval withSealedCall(@Nullable String sealed) {
    return new StoredApproval(approval, binding, sealed, waitedUntil, cli, origin, progress);
  }

  String toJson() {
    JsonWriter json =
        StoredFields.begin()
            .field("id", id())
            .field("state", state().name().toLowerCase(Locale.ROOT))
            .field("created", approval.created().toEpochMilli())
            .field("expires", approval.expires().toEpochMilli())
            .field("repeat", approval.repeat())
            .field("binding", binding)
            .field("sealed_call", sealedCall)
            .field("waited_until", waitedUntil.toEpochMilli())
            .field("cli", cli)
            .field("labels", origin.labels().isEmpty() ? null : origin.labels())
            .field("slack_channel", origin.slackChannel())
            .field("arguments", approval.request().arguments());
    progress.write(json);
    ApprovalJson.describe(approval).forEach(json::field);
    return json.end().toString();
  }

  static StoredApproval parse(String key, String stored) {
    StoredFields fields = StoredFields.parse(key, stored);
    try {
      Approval approval =
          new Approval(
              fields.text("id"),
              State.valueOf(fields.text("state").toUpperCase(Locale.ROOT)),
              request(fields),
              fields.time("created"),
              fields.time("expires"),
              fields.flag("repeat"),
              answer(fields.optionalObject("answer")));
      return new StoredApproval(
          approval,
          fields.text("binding"),
          fields.optionalText("sealed_call"),
          fields.time("waited_until"),
          fields.flag("cli"),
          HoldOrigin.parse(fields),
          ApprovalProgress.parse(fields));
    } catch (IllegalArgumentException e) {
      throw new StoreException.Damaged(key, String.valueOf(e.getMessage()));
    }
  }

  static @Nullable Principal principal(@Nullable StoredFields fields) {
    return fields == null
        ? null
        : new Principal(
            fields.optionalText("id"), fields.texts("roles"), fields.optionalText("tenant"));
  }

  private static Approval.Request request(StoredFields fields) {
    return new Approval.Request(
        fields.text("tool"),
        fields.text("arguments"),
        fields.text("task"),
        fields.text("reasoning"),
        fields.objects("alternatives").stream().map(StoredApproval::alternative).toList(),
        confidence(fields),
        new Verdict.Hold(
            fields.optionalText("rule"),
            fields.optionalText("reason"),
            fields.optionalText("assignee")),
        fields.texts("choices"),
        principal(fields.optionalObject("principal")),
        fields.optionalText("conversation_id"),
        fields.text("run_id"),
        fields.text("decision_id"));
  }

  private static Alternative alternative(StoredFields one) {
    return new Alternative(
        one.text("action"), one.optionalText("rejected_reason"), confidence(one));
  }

  private static @Nullable Double confidence(StoredFields fields) {
    Number value = fields.optional("confidence", Number.class);
    return value == null ? null : value.doubleValue();
  }

  private static @Nullable Answer answer(@Nullable StoredFields fields) {
    return fields == null
        ? null
        : new Answer(
            fields.flag("approved"),
            fields.text("by"),
            fields.flag("verified"),
            fields.optionalText("reason"),
            fields.optionalText("choice"));
  }
}
