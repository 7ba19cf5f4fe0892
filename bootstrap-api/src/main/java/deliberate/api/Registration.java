package deliberate.api;

/** Something that holds until it is closed. Closing twice is harmless. */
public interface Registration extends AutoCloseable {
  @Override
  void close();
}
