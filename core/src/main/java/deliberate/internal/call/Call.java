package deliberate.internal.call;

import deliberate.internal.capture.SentArguments;
import deliberate.internal.config.CaptureConfig;
import deliberate.internal.policy.Arguments;
import deliberate.internal.tool.McpFacts;
import deliberate.internal.tool.Parameters;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A tool call, translated from whatever framework made it.
 *
 * @param source the way in, for the record: {@code langchain4j}, {@code method}…
 * @param judged the arguments as the tool will receive them
 * @param layer tells this hook from the others that the same call may cross
 * @param method the name of the Java method that is being entered, if this layer is one
 * @param style how this caller was asked to deliberate, if not in the configured way
 * @param modelHookReportsResult whether a hook will see the result as the model is shown it
 * @param serverName the tool's name on its server, if the model sees it under another
 * @param mcp the tool's MCP server, if it has one
 * @param restoring null unless its adapter hands the tool {@code AdmittedCall.asRun}
 */
public record Call(
    String source,
    String tool,
    @Nullable String id,
    SentArguments sent,
    Arguments judged,
    Object layer,
    @Nullable String method,
    CaptureConfig.@Nullable Style style,
    boolean modelHookReportsResult,
    @Nullable String serverName,
    @Nullable McpServer mcp,
    @Nullable Restoring restoring) {

  /** Says what the tool will receive if it is sent these arguments, with masked values restored. */
  public interface Restoring {
    Arguments received(SentArguments restored) throws ReflectiveOperationException;
  }

  /** A call whose tool receives the arguments as they were sent. */
  public static Call of(String source, String tool, @Nullable String id, SentArguments sent) {
    return new Call(
        source, tool, id, sent, sent.arguments(), source, null, null, false, null, null, null);
  }

  /** For a framework that repairs arguments, or coerces them to declared types. */
  public Call judgedAs(Arguments received) {
    return new Call(
        source,
        tool,
        id,
        sent,
        received,
        layer,
        method,
        style,
        modelHookReportsResult,
        serverName,
        mcp,
        restoring);
  }

  /** For a framework that knows the tool's parameters. */
  public Call declaring(Parameters declared) {
    return judgedAs(judged.declaring(declared));
  }

  /** What the rules get. An MCP tool declares what its server listed. */
  public Arguments forRules() {
    McpServer.Listed listed = listed();
    return listed == null ? judged : judged.declaring(listed.parameters());
  }

  /** For an adapter that can change the arguments, and whose tool receives them as sent. */
  public Call restorable() {
    return restorable(SentArguments::arguments);
  }

  public Call restorable(Restoring how) {
    return new Call(
        source,
        tool,
        id,
        sent,
        judged,
        layer,
        method,
        style,
        modelHookReportsResult,
        serverName,
        mcp,
        how);
  }

  /** The call with other arguments, which the tool must be handed in place of its own. */
  public Call withRestored(Map<String, @Nullable Object> values)
      throws ReflectiveOperationException {
    var other = new SentArguments(values, new Arguments.Values(values), sent.deliberation(), true);
    Arguments received =
        Objects.requireNonNull(restoring).received(other).declaring(judged.declared());
    return new Call(
        source,
        tool,
        id,
        other,
        received,
        layer,
        method,
        style,
        modelHookReportsResult,
        serverName,
        mcp,
        null);
  }

  public Call atLayer(Object hook, @Nullable String javaMethod) {
    return new Call(
        source,
        tool,
        id,
        sent,
        judged,
        hook,
        javaMethod,
        style,
        modelHookReportsResult,
        serverName,
        mcp,
        restoring);
  }

  public Call askedIn(CaptureConfig.Style asked) {
    return new Call(
        source,
        tool,
        id,
        sent,
        judged,
        layer,
        method,
        asked,
        modelHookReportsResult,
        serverName,
        mcp,
        restoring);
  }

  /** For a framework's own loop, whose next request to the model is hooked. */
  public Call inHookedLoop() {
    return new Call(
        source, tool, id, sent, judged, layer, method, style, true, serverName, mcp, restoring);
  }

  /** For a tool that a framework may have renamed. Rules that stop a call match both names. */
  public Call withServerName(@Nullable String name) {
    String other = tool.equals(name) ? null : name;
    return new Call(
        source,
        tool,
        id,
        sent,
        judged,
        layer,
        method,
        style,
        modelHookReportsResult,
        other,
        mcp,
        restoring);
  }

  public Call on(@Nullable McpServer server) {
    return new Call(
        source,
        tool,
        id,
        sent,
        judged,
        layer,
        method,
        style,
        modelHookReportsResult,
        serverName,
        server,
        restoring);
  }

  public String nameOnServer() {
    return serverName == null ? tool : serverName;
  }

  /** Null unless this is an MCP tool that has been listed. */
  public McpServer.@Nullable Listed listed() {
    return mcp == null ? null : mcp.listed(nameOnServer());
  }

  public McpFacts mcpFacts() {
    McpServer.Listed listed = listed();
    return mcp == null
        ? McpFacts.NONE
        : new McpFacts(mcp.name(), listed == null ? Map.of() : listed.annotations());
  }
}
