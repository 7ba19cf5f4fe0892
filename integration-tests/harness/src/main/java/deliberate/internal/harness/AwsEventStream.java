package deliberate.internal.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** The binary frames in which AWS streams events. */
final class AwsEventStream {
  static final String CONTENT_TYPE = "application/vnd.amazon.eventstream";

  private static final int FRAMING_BYTES = 16;
  private static final int STRING_HEADER = 7;

  private final ByteArrayOutputStream frames = new ByteArrayOutputStream();

  void add(String type, JsonNode event) {
    ByteArrayOutputStream headers = new ByteArrayOutputStream();
    header(headers, ":message-type", "event");
    header(headers, ":event-type", type);
    header(headers, ":content-type", "application/json");
    byte[] payload = event.toString().getBytes(UTF_8);
    ByteBuffer frame = ByteBuffer.allocate(FRAMING_BYTES + headers.size() + payload.length);
    checksum(frame.putInt(frame.capacity()).putInt(headers.size()));
    checksum(frame.put(headers.toByteArray()).put(payload));
    frames.writeBytes(frame.array());
  }

  WireFormat.Reply reply() {
    return new WireFormat.Reply(CONTENT_TYPE, frames.toByteArray());
  }

  private static void header(ByteArrayOutputStream headers, String name, String value) {
    headers.write(name.length());
    headers.writeBytes(name.getBytes(UTF_8));
    headers.writeBytes(new byte[] {STRING_HEADER, 0, (byte) value.length()});
    headers.writeBytes(value.getBytes(UTF_8));
  }

  @SuppressWarnings("ByteBufferBackingArray") // it was allocated here
  private static void checksum(ByteBuffer frame) {
    CRC32 crc = new CRC32();
    crc.update(frame.array(), 0, frame.position());
    frame.putInt((int) crc.getValue());
  }
}
