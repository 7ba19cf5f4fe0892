package deliberate.internal.harness;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.ScriptedModel.Turn;

/** One provider's HTTP protocol, as the {@link ScriptedModel} speaks it. */
interface WireFormat {
  /** The body of an answer. */
  @SuppressWarnings("ArrayRecordComponent") // it is only written out
  record Reply(String contentType, byte[] body) {}

  /** Whether requests to this path are in this format. */
  boolean serves(String path);

  /** The request's messages and tools as chat completions has them, which is what tests read. */
  String asChatRequest(String body);

  Reply reply(String path, JsonNode request, Turn turn);
}
