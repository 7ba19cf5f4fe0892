package deliberate.internal.tool;

/**
 * A place in a config that names tools.
 *
 * @param place as a message starts
 * @param isSubject whether the place is about these tools, as a rule's {@code tool} is
 */
public record ToolMention(String place, ToolNames names, boolean isSubject) {}
