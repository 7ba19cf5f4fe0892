package deliberate.internal.provenance;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The CI job that this process is part of. */
public record CiJob(
    String provider, @Nullable String runId, @Nullable String job, @Nullable String url) {

  /** A provider, the variable that shows it, and the variables of its run, job and URL. */
  private record Variables(String provider, String marker, String run, String job, String url) {}

  private static final List<Variables> PROVIDERS =
      List.of(
          new Variables("github-actions", "GITHUB_ACTIONS", "GITHUB_RUN_ID", "GITHUB_JOB", ""),
          new Variables("gitlab", "GITLAB_CI", "CI_PIPELINE_ID", "CI_JOB_NAME", "CI_JOB_URL"),
          new Variables("jenkins", "JENKINS_URL", "BUILD_ID", "JOB_NAME", "BUILD_URL"),
          new Variables(
              "circleci", "CIRCLECI", "CIRCLE_WORKFLOW_ID", "CIRCLE_JOB", "CIRCLE_BUILD_URL"),
          new Variables(
              "buildkite",
              "BUILDKITE",
              "BUILDKITE_BUILD_ID",
              "BUILDKITE_LABEL",
              "BUILDKITE_BUILD_URL"),
          new Variables("azure-pipelines", "TF_BUILD", "BUILD_BUILDID", "AGENT_JOBNAME", ""),
          new Variables("bitbucket", "BITBUCKET_BUILD_NUMBER", "BITBUCKET_BUILD_NUMBER", "", ""),
          new Variables("other", "CI", "", "", ""));

  public static @Nullable CiJob find(Map<String, String> environment) {
    for (Variables names : PROVIDERS) {
      String marker = environment.getOrDefault(names.marker(), "");
      if (!marker.isEmpty() && !marker.equalsIgnoreCase("false")) {
        String run = environment.get(names.run());
        String server = environment.get("GITHUB_SERVER_URL");
        String repository = environment.get("GITHUB_REPOSITORY");
        String url =
            server != null && repository != null && run != null
                ? server + "/" + repository + "/actions/runs/" + run
                : environment.get(names.url());
        return new CiJob(names.provider(), run, environment.get(names.job()), url);
      }
    }
    return null;
  }
}
