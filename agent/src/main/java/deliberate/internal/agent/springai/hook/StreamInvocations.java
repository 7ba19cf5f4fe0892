package deliberate.internal.agent.springai.hook;

import static deliberate.internal.identity.SpringSecurity.CONTEXT;

import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.gate.CoverageException;
import deliberate.internal.identity.SpringSecurity;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/**
 * Makes each subscription to a streamed answer one invocation. It is made on the thread that asked,
 * since that thread alone knows its run and its user.
 */
final class StreamInvocations {
  private static final int MAX_ANSWER_CHARS = 1 << 16;

  private final AdapterServices services;
  private final @Nullable CallScope asking;
  private final CallScope here;
  private final Prompt prompt;

  StreamInvocations(AdapterServices services, Prompt prompt) {
    this.prompt = prompt;
    this.services = services;
    asking = services.scopes().current();
    here = services.scopes().here(ChatInvocations.class);
  }

  /** Hands each subscriber to the stream that a method returns what {@code each} makes of it. */
  @SuppressWarnings("unchecked")
  static void wrap(HookedCall hooked, BiFunction<Flux<Object>, ContextView, Flux<Object>> each) {
    hooked.onReturn(
        result -> {
          var answers = (Flux<Object>) Objects.requireNonNull(result);
          return Flux.deferContextual(context -> each.apply(answers, context));
        });
  }

  /** Runs {@code first} with each subscriber's invocation, and changes nothing else. */
  static void before(
      HookedCall hooked, AdapterServices services, Consumer<@Nullable AgentInvocation> first) {
    wrap(
        hooked,
        (answers, context) -> {
          try {
            first.accept(ChatInvocations.in(context));
          } catch (RuntimeException | LinkageError fault) {
            warn(services, fault);
          }
          return answers;
        });
  }

  /** The stream as an invocation of the subscriber with this context. */
  Flux<Object> invoke(
      Flux<Object> answers,
      ContextView context,
      UnaryOperator<CallScope> known,
      Function<Object, @Nullable ChatResponse> read) {
    AgentInvocation enclosing = ChatInvocations.in(context);
    CallScope outside = asking == null && enclosing != null ? enclosing.scope() : here;
    var loop = new ApplicationLoop(services, outside, prompt);
    AgentInvocation invocation;
    try {
      loop.begin();
      invocation = begin(enclosing);
      invocation.learn(known);
    } catch (CoverageException required) {
      return Flux.error(required);
    } catch (RuntimeException | LinkageError fault) {
      warn(services, fault);
      return answers;
    }
    StringBuilder answer = new StringBuilder();
    return reactiveUser(context)
        .doOnNext(user -> invocation.learn(scope -> signedIn(scope, user)))
        .thenMany(answers)
        .doOnNext(
            chunk -> {
              ChatResponse response = read.apply(chunk);
              loop.answered(response);
              String part = SpringAiMessages.answer(response);
              if (part != null && answer.length() < MAX_ANSWER_CHARS) {
                answer.append(part);
              }
            })
        .doOnComplete(() -> invocation.end(Outcome.success(answer.toString())))
        .doOnError(invocation::fail)
        .doOnCancel(() -> invocation.end(Outcome.unknown("The stream was cancelled")))
        .contextWrite(inner -> inner.put(AgentInvocation.class, invocation));
  }

  private AgentInvocation begin(@Nullable AgentInvocation enclosing) {
    CallScope outer = asking == null && enclosing != null ? enclosing.scope() : asking;
    AgentInvocation invocation;
    try (Registration unused = outer == null ? null : services.scopes().enter(outer)) {
      invocation = services.scopes().invocation(ChatInvocations.class);
    }
    invocation.learn(scope -> scope.withPrincipal(here.principal()));
    return invocation;
  }

  /** WebFlux keeps its user in the subscriber's context, and on no thread. */
  private static Mono<Principal> reactiveUser(ContextView context) {
    return context.stream()
        .filter(entry -> entry.getKey() instanceof Class<?> key && key.getName().equals(CONTEXT))
        .map(Map.Entry::getValue)
        .findFirst()
        .map(pending -> ((Mono<?>) pending).<Principal>mapNotNull(SpringSecurity::principalOf))
        .orElse(Mono.empty());
  }

  private static CallScope signedIn(CallScope scope, Principal user) {
    Principal logged = scope.hostPrincipal();
    String tenant = logged == null ? null : logged.tenant();
    return scope.inside() != null
        ? scope
        : scope.withPrincipal(new Principal(user.id(), user.roles(), tenant));
  }

  private static void warn(AdapterServices services, Throwable fault) {
    services.notices().warnOnce("spring-ai stream", "a stream could not be followed: " + fault);
  }
}
