package deliberate.internal.pack;

/** A ready-made rule's condition. Safe to share between threads. */
public interface Pack {
  PackFinding inspect(InspectedCall call);
}
