package deliberate.internal.export;

import java.io.IOException;

/** The runs cannot be packed as asked, and nothing was written. */
public final class ExportRefusedException extends IOException {
  private static final long serialVersionUID = 1;

  ExportRefusedException(String causeAndFix) {
    super("nothing was exported: " + causeAndFix);
  }
}
