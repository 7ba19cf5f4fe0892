package deliberate.internal.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every command that a text would run: wrappers, and what they wrap.
 *
 * @param unknown why the list may be incomplete, or null if it is not
 */
public record ShellScript(List<Command> commands, @Nullable String unknown) {}
