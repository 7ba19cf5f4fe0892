package deliberate.internal.adapter;

import deliberate.internal.capture.Capture;
import deliberate.internal.gate.AnnouncedCalls;
import deliberate.internal.gate.Gate;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.notice.Notices;
import deliberate.internal.pin.ToolPins;
import deliberate.internal.run.CallScopes;

/** All that an adapter may use. It has no way to the rules, the journal or the store. */
public record AdapterServices(
    Gate gate,
    CallScopes scopes,
    AnnouncedCalls announcements,
    ConversationMemory memory,
    Notices notices) {
  public ToolPins pins() {
    return gate.pins();
  }

  /** The capture settings now in force. Ask for each request, since the policy can be swapped. */
  public Capture capture() {
    return gate.capture();
  }
}
