package deliberate.internal.link;

import deliberate.api.Rule;
import deliberate.api.ToolCall;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Implements {@code deliberate.api.LinkedEngine}, which no other package can name. */
public final class ApiDispatcher implements InvocationHandler {
  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] args) {
    return switch (method.getName()) {
      case "attach" -> Attachment.attach((Path) args[0], (Path) args[1]);
      case "startRun" -> EngineLink.engine().startRun((String) args[0]);
      case "currentRun" -> EngineLink.engine().currentRun();
      case "evaluate" -> EngineLink.engine().evaluate((ToolCall) args[0]);
      case "addRule" -> EngineLink.engine().addRule((Rule) args[0]);
      case "approvals" -> EngineLink.engine().approvals();
      case "instructions" -> EngineLink.engine().instructions();
      default -> throw new UnsupportedOperationException(method.toString());
    };
  }
}
