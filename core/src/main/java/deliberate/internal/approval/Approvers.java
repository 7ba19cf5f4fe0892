package deliberate.internal.approval;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.config.ConsoleConfig.Role;
import deliberate.internal.config.ConsoleConfig.User;
import deliberate.internal.config.OidcConfig;
import deliberate.internal.text.CallName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who may answer an approval: by role, by assignee, and never a yes to one's own call. Every answer
 * from someone whom the console has identified goes through {@link #answer}.
 */
public record Approvers(ApprovalInbox inbox, Supplier<ConsoleConfig> config) {
  /** Whether the user's role and the assignee let them answer. Their own call they may reject. */
  public boolean mayAnswer(User user, Approval approval) {
    String assignee = approval.request().hold().assignee();
    return user.role() == Role.APPROVER
        && (assignee == null || isNamed(user, assignee) || isOnlyAHint(assignee));
  }

  /** Whether the call was made for this user, who therefore cannot approve it. */
  public boolean isOwnCall(User user, Approval approval) {
    return inbox.isFor(approval, spellings(user));
  }

  /** What follows if the call's assignee names no approver in the config; else null. */
  public @Nullable String assigneeWarning(Approval approval) {
    String assignee = approval.request().hold().assignee();
    if (assignee == null) {
      return null;
    }
    ConsoleConfig console = config.get();
    if (!isListed(assignee)) {
      String unknown = "No user or group in the console's config is named " + assignee;
      return console.oidc() == null
          ? unknown
              + ", so any approver can answer. Correct the assignee, or list it under console.users."
          : unknown
              + ", so only someone who signs in with that name can answer. If it is a team, list it under console.oidc.groups.";
    }
    return console.oidc() == null
            && console.users().stream().noneMatch(user -> mayAnswer(user, approval))
        ? "Only viewers are named "
            + assignee
            + ", so nobody can answer in the console. Make one of them an approver under console.users."
        : null;
  }

  /**
   * Gives the user's answer, marked as verified.
   *
   * @throws AnswerRefusedException if they may not give it, or the approval is no longer pending
   */
  public Approval answer(
      User user,
      Approval approval,
      boolean approved,
      @Nullable String reason,
      @Nullable String choice) {
    if (!mayAnswer(user, approval)) {
      throw new AnswerRefusedException(
          user.role() == Role.APPROVER
              ? CallName.of(approval) + " is assigned to " + approval.request().hold().assignee()
              : user.name() + " is a viewer, and only an approver can answer");
    }
    Answer answer = new Answer(approved, user.name(), true, reason, choice);
    return inbox.answer(approval.id(), answer, spellings(user));
  }

  /** Whether the config names the assignee, as a user or as what some group answers for. */
  private boolean isListed(String assignee) {
    ConsoleConfig console = config.get();
    OidcConfig oidc = console.oidc();
    User inEveryGroup =
        oidc == null ? null : oidc.user("", List.of(), List.copyOf(oidc.groups().keySet()));
    return Stream.concat(console.users().stream(), Stream.ofNullable(inEveryGroup))
        .anyMatch(user -> isNamed(user, assignee));
  }

  /** A provider's users cannot be listed, so with one any assignee may be somebody. */
  private boolean isOnlyAHint(String assignee) {
    return config.get().oidc() == null && !isListed(assignee);
  }

  /** Their own names, and those of each listed user who shares one. */
  private List<PersonName> spellings(User user) {
    List<PersonName> own = namesOf(user);
    List<PersonName> all = new ArrayList<>(own);
    for (User listed : config.get().users()) {
      List<PersonName> theirs = namesOf(listed);
      if (theirs.stream().anyMatch(name -> own.stream().anyMatch(name::mayBe))) {
        all.addAll(theirs);
      }
    }
    return all;
  }

  private static List<PersonName> namesOf(User user) {
    return Stream.concat(Stream.of(user.name()), user.aliases().stream())
        .map(PersonName::of)
        .toList();
  }

  /** Aliases do not count here, since at many providers people choose their own. */
  private static boolean isNamed(User user, String assignee) {
    return Stream.concat(Stream.of(user.name()), user.groups().stream())
        .anyMatch(name -> bare(name).equalsIgnoreCase(bare(assignee)));
  }

  private static String bare(String name) {
    String stripped = name.strip();
    return stripped.startsWith("@") ? stripped.substring(1) : stripped;
  }
}
