package host.embabel;

import com.embabel.agent.api.annotation.support.AgentMetadataReader;
import com.embabel.agent.api.channel.DevNullOutputChannel;
import com.embabel.agent.api.common.autonomy.Autonomy;
import com.embabel.agent.api.common.autonomy.AutonomyProperties;
import com.embabel.agent.api.event.AgenticEventListener;
import com.embabel.agent.api.event.observation.NoOpAgentInstrumentation;
import com.embabel.agent.api.tool.config.ToolLoopConfiguration;
import com.embabel.agent.api.tool.config.ToolLoopConfiguration.ToolLoopType;
import com.embabel.agent.core.Agent;
import com.embabel.agent.core.AgentPlatform;
import com.embabel.agent.core.support.DefaultAgentPlatform;
import com.embabel.agent.core.support.InMemoryBlackboardProvider;
import com.embabel.agent.spi.AgentProcessIdGenerator;
import com.embabel.agent.spi.AutoLlmSelectionCriteriaResolver;
import com.embabel.agent.spi.OperationScheduler;
import com.embabel.agent.spi.config.spring.AgentPlatformProperties;
import com.embabel.agent.spi.loop.AutoCorrectionPolicy;
import com.embabel.agent.spi.loop.ExitOnEmptyPolicy;
import com.embabel.agent.spi.loop.ToolLoopFactory;
import com.embabel.agent.spi.support.DefaultToolDecorator;
import com.embabel.agent.spi.support.ExecutorAsyncer;
import com.embabel.agent.spi.support.InMemoryAgentProcessRepository;
import com.embabel.agent.spi.support.InMemoryContextRepository;
import com.embabel.agent.spi.support.LlmDataBindingProperties;
import com.embabel.agent.spi.support.LlmOperationsPromptsProperties;
import com.embabel.agent.spi.support.RegistryToolGroupResolver;
import com.embabel.agent.spi.support.springai.ChatClientLlmOperations;
import com.embabel.agent.spi.support.springai.SpringAiLlmService;
import com.embabel.agent.spi.validation.DefaultValidationPromptGenerator;
import com.embabel.agent.test.integration.RandomRanker;
import com.embabel.common.ai.model.ConfigurableModelProvider;
import com.embabel.common.ai.model.ConfigurableModelProviderProperties;
import com.embabel.common.textio.template.JinjavaTemplateRenderer;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.micrometer.observation.ObservationRegistry;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;
import org.springframework.context.support.GenericApplicationContext;

/** Embabel's platform, wired as its Spring Boot starter does, without the time that Boot takes. */
final class Platform {
  static final ExecutorAsyncer ASYNCER = new ExecutorAsyncer(Executors.newCachedThreadPool());
  static final ObjectMapper JSON = new ObjectMapper().findAndRegisterModules();

  private static final Validator VALIDATOR =
      Validation.buildDefaultValidatorFactory().getValidator();
  private static final Map<ToolLoopType, AgentPlatform> PLATFORMS = new HashMap<>();

  private Platform() {}

  static AgentPlatform of(String url, ToolLoopType loop) {
    return PLATFORMS.computeIfAbsent(loop, type -> create(url, type));
  }

  static Agent agent(Object annotated) {
    return (Agent) new AgentMetadataReader().createAgentMetadata(annotated);
  }

  static ToolLoopFactory loops(ToolLoopType type) {
    var usual = new ToolLoopConfiguration();
    var config =
        usual.copy(
            type, 20, usual.getParallel(), usual.getToolNotFound(), usual.getEmptyResponse());
    return ToolLoopFactory.Companion.create(
        config, ASYNCER, new AutoCorrectionPolicy(), ExitOnEmptyPolicy.INSTANCE);
  }

  private static AgentPlatform create(String url, ToolLoopType loop) {
    var api = OpenAiApi.builder().baseUrl(url).completionsPath("/chat/completions").apiKey("none");
    var model = OpenAiChatModel.builder().openAiApi(api.build()).build();
    var llm =
        new SpringAiLlmService(
            "scripted-1",
            "test",
            model,
            options -> OpenAiChatOptions.builder().model("scripted-1").build());
    var names = new ConfigurableModelProviderProperties(Map.of(), Map.of(), "scripted-1", null);
    var models = new ConfigurableModelProvider(List.of(llm), List.of(), names);
    var context = new GenericApplicationContext();
    context.refresh();
    var templates = new JinjavaTemplateRenderer();
    var operations =
        new ChatClientLlmOperations(
            models,
            new DefaultToolDecorator(),
            VALIDATOR,
            new DefaultValidationPromptGenerator(),
            templates,
            new LlmDataBindingProperties(),
            new LlmOperationsPromptsProperties(),
            context,
            AutoLlmSelectionCriteriaResolver.Companion.getDEFAULT(),
            JSON,
            ObservationRegistry.NOOP,
            NoOpAgentInstrumentation.INSTANCE,
            List.of(),
            ASYNCER,
            loops(loop),
            false);
    var platform =
        new DefaultAgentPlatform(
            "test",
            "test",
            AgentPlatformProperties.ProcessType.SIMPLE,
            operations,
            new RegistryToolGroupResolver("none", List.of()),
            new AgenticEventListener() {},
            AgentProcessIdGenerator.Companion.getRANDOM(),
            new InMemoryContextRepository(),
            new InMemoryAgentProcessRepository(),
            OperationScheduler.Companion.getPRONTO(),
            InMemoryBlackboardProvider.INSTANCE,
            ASYNCER,
            JSON,
            DevNullOutputChannel.INSTANCE,
            templates,
            null,
            context);
    var autonomy =
        new Autonomy(
            platform, new RandomRanker(), new AutonomyProperties(new AgentPlatformProperties()));
    context.getBeanFactory().registerSingleton("autonomy", autonomy);
    context.getBeanFactory().registerSingleton("models", models);
    return platform;
  }
}
