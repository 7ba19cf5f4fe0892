package deliberate.internal.config;

import com.google.re2j.Pattern;
import java.util.List;

/** What is redacted beside the built-in keys and shapes. */
public record RedactConfig(List<String> keys, List<Pattern> patterns) {}
