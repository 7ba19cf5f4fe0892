package deliberate.internal.agent.method;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.link.ApiTranslator;
import deliberate.internal.agent.weave.ClassOutline.Member;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WovenMethod;
import deliberate.internal.call.Call;
import deliberate.internal.call.RestoredParameters;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.config.MethodEntry;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.tool.Parameters;
import deliberate.internal.value.JavaValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** One guarded method: turns its arguments into a call, and a refusal into an exception. */
final class GuardedMethod implements WovenMethod, Hook {
  /** Return types whose values cannot be read, or cannot be copied with a placeholder in them. */
  private static final Pattern UNMASKABLE =
      Pattern.compile(
          "long|byte\\[]|java\\.(io\\..*(Stream|Reader)|nio\\.\\w*Buffer|sql\\.ResultSet|lang\\.Long|math\\.BigInteger|util\\.(Iterator|Enumeration|concurrent\\.(Future|FutureTask|ForkJoinTask|Flow.Publisher)))|io\\.(reactivex|smallrye\\.mutiny)\\..*|kotlinx\\.coroutines\\..*");

  private static final String SUSPENDS =
      "the result of a Kotlin suspend function cannot be masked or withheld; guard a plain function, or leave the tool out of results:";

  /** What one entry makes of this method. */
  private record Tool(
      MethodPattern pattern, String name, List<String> parameters, AtomicBoolean checked) {}

  /** The same method on the same object again is recursion, and so a new call. */
  private record Layer(GuardedMethod method, int receiver) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Layer layer && method == layer.method && receiver == layer.receiver;
    }

    @Override
    public int hashCode() {
      return receiver;
    }
  }

  private final AdapterServices services;
  private final String key;
  private final Member method;
  private final List<Tool> tools = new ArrayList<>();

  /** The index of the first entry that applies to a receiver's class, or -1. */
  private final ClassValue<Integer> toolByReceiver =
      new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> receiver) {
          for (int i = 0; i < tools.size(); i++) {
            MethodPattern pattern = tools.get(i).pattern();
            if (pattern.className == null || isSubtype(receiver, pattern)) {
              pattern.matched = true;
              return i;
            }
          }
          return -1;
        }
      };

  GuardedMethod(
      AdapterServices services,
      String owner,
      Member method,
      List<String> compiledNames,
      List<MethodPattern> patterns) {
    this.services = services;
    this.method = method;
    StringBuilder key = new StringBuilder(owner.replace('/', '.') + "#" + method.name());
    key.append(method.descriptor()).append(compiledNames);
    for (MethodPattern pattern : patterns) {
      List<String> parameters = new ArrayList<>();
      // An overload may have the same names in another order.
      List<String> listed = pattern.entry.parameters();
      List<String> configured = compiledNames.containsAll(listed) ? List.of() : listed;
      for (int i = 0; i < method.parameterCount(); i++) {
        List<String> names = i < configured.size() ? configured : compiledNames;
        String name = i < names.size() ? names.get(i) : "arg" + i;
        parameters.add(parameters.contains(name) ? "arg" + i : name);
      }
      String tool = Objects.requireNonNullElse(pattern.entry.name(), method.name());
      warnIfUnmaskable(pattern, tool);
      tools.add(new Tool(pattern, tool, parameters, new AtomicBoolean()));
      key.append(' ').append(pattern.describe());
    }
    this.key = key.toString();
  }

  @Override
  public String key() {
    return key;
  }

  @Override
  public Hook link(Class<?> owner) {
    return this;
  }

  @Override
  public void enter(HookedCall hooked) {
    int index = method.is(Opcodes.ACC_STATIC) ? 0 : toolByReceiver.get(hooked.self().getClass());
    if (index < 0) {
      return;
    }
    Tool tool = tools.get(index);
    var parameters = new RestoredParameters(tool.parameters(), hooked.args());
    Call call =
        Call.of("method", tool.name(), null, arguments(tool, hooked))
            .restorable(parameters)
            .declaring(Parameters.of(tool.parameters()))
            .atLayer(new Layer(this, System.identityHashCode(hooked.self())), method.name());
    if (!tool.checked().get() && !tool.checked().getAndSet(true)) {
      warnIfUnreadable(tool, call);
    }
    Admission admission = services.gate().enter(call, services.scopes().here(hooked.owner()));
    if (admission instanceof AdmittedCall admitted && admitted.mayReplaceResult() && suspends()) {
      String why = tool.name() + " was not run, because " + SUSPENDS;
      admitted.endWithoutResult(Outcome.blocked(why));
      hooked.raise(new IllegalStateException(why));
    } else if (admission instanceof AdmittedCall admitted) {
      parameters.handOver();
      hooked.runAs(admitted, admitted.javaFormat());
    } else if (admission instanceof Admission.Refused refused) {
      hooked.raise(ApiTranslator.exception(refused.refusal(), hooked.owner()));
    }
  }

  /** Said as the class loads, before any result is withheld for it. */
  private void warnIfUnmaskable(MethodPattern pattern, String tool) {
    String type = Type.getReturnType(method.descriptor()).getClassName();
    String entry = services.gate().config().policy().results().firstFor(tool, null, true);
    if (entry == null || !services.gate().guardsResults()) {
      return;
    }
    if (suspends()) {
      services
          .notices()
          .warnOnce(
              "suspends " + tool,
              "%s: calls of \"%s\" throw, because %s"
                  .formatted(pattern.entry.where(), tool, SUSPENDS));
    } else if (UNMASKABLE.matcher(type).matches()) {
      String warning =
          "%s: the tool \"%s\" returns a %s, which cannot hold a placeholder, so its call throws if results entry %s has to check or change it; return text, plain objects, a Stream or a CompletableFuture, or leave the tool out of that entry"
              .formatted(pattern.entry.where(), tool, type, entry);
      services.notices().warnOnce(warning, warning);
    }
  }

  /** Its result may go to its continuation, and never be returned. */
  private boolean suspends() {
    return method.descriptor().contains("Lkotlin/coroutines/Continuation;)");
  }

  private void warnIfUnreadable(Tool tool, Call call) {
    MethodEntry entry = tool.pattern().entry;
    String cause =
        UnreadableParameters.explain(
            entry,
            method.name(),
            tool.parameters(),
            call.judged(),
            services.gate().config().policy());
    if (cause != null) {
      String warning =
          "%s: methods entry %s gives the rules no arguments to read for the tool \"%s\": %s"
              .formatted(entry.where(), tool.pattern().describe().strip(), tool.name(), cause);
      services.notices().warnOnce(warning, warning);
    }
  }

  private static SentArguments arguments(Tool tool, HookedCall hooked) {
    try {
      return SentArguments.of(JavaValues.arguments(tool.parameters(), hooked.args()));
    } catch (RuntimeException e) {
      Object cause = e instanceof JavaValues.TooLargeException ? e.getMessage() : e;
      return SentArguments.dropped("…", String.valueOf(cause));
    }
  }

  private static boolean isSubtype(Class<?> type, MethodPattern pattern) {
    if (pattern.isClass(type.getName().replace('.', '/'))) {
      return true;
    }
    for (Class<?> implemented : type.getInterfaces()) {
      if (isSubtype(implemented, pattern)) {
        return true;
      }
    }
    return type.getSuperclass() != null && isSubtype(type.getSuperclass(), pattern);
  }
}
