package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reading keys, tokens and the files that hold them. */
record CredentialRead(List<String> wrappers) implements Pack {
  private static final Set<String> FILES =
      NameWords.set(
          """
          .env .envrc .netrc _netrc .pgpass .my.cnf .npmrc .pypirc .git-credentials .htpasswd
          .vault-token .s3cfg .boto .dockercfg .terraformrc id_rsa id_dsa id_ecdsa id_ed25519
          credentials.json credentials.yml credentials.yaml credentials.toml credentials.tfrc.json
          secrets.json secrets.yml secrets.yaml secrets.toml kubeconfig service-account.json
          application_default_credentials.json terraform.tfstate wallet.dat logins.json""");
  private static final Set<String> EXTENSIONS =
      NameWords.set(".pem .key .p12 .pfx .jks .keystore .ppk .kdbx .keytab .env");

  /** A last name alone, or with its folder's. */
  private static final Set<String> PLACES =
      NameWords.set(
          """
          etc/shadow etc/gshadow environ .kube/config .docker/config.json .m2/settings.xml
          gh/hosts.yml .aws .kube""");

  private static final String[] FOLDERS =
      "/.ssh/ /.gnupg/ /.aws/ /.azure/ /.config/gcloud/ /run/secrets/ /.password-store/".split(" ");
  private static final Set<String> HARMLESS =
      NameWords.set(
          "example sample template dist tpl pub public cert fullchain chain ca cacert known authorized");
  private static final Set<String> SECRET_WORDS =
      NameWords.set("secret password passwd credential apikey token");
  private static final Set<String> SECRET_KEYS = NameWords.set("api private access");
  private static final Set<String> FETCHES = NameWords.set("get read fetch reveal show export");
  private static final Set<String> ABOUT_A_SECRET =
      NameWords.set("price usage balance policy status count max scanning");
  private static final Set<String> PRINTS_ENVIRONMENT = NameWords.set("env printenv set");
  private static final Pattern TELLS_IF_SET = Pattern.compile("#|\\w++:?\\+");
  private static final CommandTable COMMANDS =
      new CommandTable(
          """
          # prints a secret
          aws : secretsmanager get-secret-value|batch-get-secret-value
          aws : ssm get-parameter* --with-decryption
          aws : configure export-credentials
          aws : configure get ~*secret_access_key|*session_token
          aws : * *-token|*-credentials|*-password|*-password-data ~get-* !~get-random-password|get-change-token
          gcloud : ~print-access-token|print-identity-token|generate-login-token|get-auth-string|get-key-string
          gcloud : ~secrets ~versions ~access
          az : keyvault secret show|download
          az : account get-access-token
          az : ~keys|credential ~list|show
          kubectl oc k : get secret|secrets|secret/* -o|--output
          kubectl oc k : config view --raw
          vault : read
          vault : kv get
          gh heroku fly flyctl : auth token
          heroku : auth:token|config|config:get|pg:credentials:url
          op : read
          op bw : item|get get|password|item
          doppler infisical : secrets !~set
          pass gopass : show
          security : find-generic-password|find-internet-password|dump-keychain
          gpg : --export-secret-keys|--export-secret-subkeys
          sops : -d|--decrypt
          git : credential fill
          """);

  @Override
  public PackFinding inspect(InspectedCall call) {
    ClassifiedArguments reading = call.reading(wrappers);
    for (FileUse file : reading.files) {
      if (file.kind == FileUse.Kind.READ
          && (isCredential(file.path()) || isCredential(file.real()))) {
        return new PackFinding.Match("the call reads a file that holds credentials");
      }
    }
    if (reading.equivalent != null && COMMANDS.find(reading.equivalent) != null) {
      return new PackFinding.Match("the tool's arguments ask for a secret");
    }
    Set<Command> unseen = Collections.newSetFromMap(new IdentityHashMap<>(0));
    for (Command command : reading.commands) {
      if (command.arguments().contains("login")
          && command.has("--password-stdin", "--with-token")) {
        unseen.add(command.around().upstream());
      }
    }
    for (Command command : reading.commands) {
      if (unseen.contains(command)) {
        continue;
      }
      String reason = COMMANDS.find(command);
      if (reason != null && !DestructiveInfra.rehearses(command)) {
        return new PackFinding.Match(reason);
      } else if (printsSecretVariable(command)) {
        return new PackFinding.Match("the command prints environment variables that hold secrets");
      }
    }
    List<String> name = reading.name;
    boolean secret =
        namesSecret(name) || reading.values.stream().anyMatch(CredentialRead::isSecretKind);
    return secret && NameWords.any(name, FETCHES) && !name.contains("list")
        ? new PackFinding.Match("the tool's name says that it reads a secret")
        : reading.gaps();
  }

  private static boolean printsSecretVariable(Command command) {
    Command upstream = command.around().upstream();
    boolean filtersEnvironment =
        upstream != null && PRINTS_ENVIRONMENT.contains(upstream.program());
    boolean byName = filtersEnvironment || command.program().equals("printenv");
    if (!byName && !command.program().equals("echo") && !command.program().equals("printf")) {
      return false;
    }
    for (String word : command.operands()) {
      String[] parts = word.split(String.valueOf(Command.UNKNOWN), -1);
      for (int i = byName ? 0 : 1; i < parts.length; i++) {
        String variable = parts[i].split(" ", 2)[0];
        if (!TELLS_IF_SET.matcher(variable).lookingAt() && namesSecret(NameWords.of(variable))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean namesSecret(List<String> words) {
    boolean key = words.contains("key") && NameWords.any(words, SECRET_KEYS);
    return (key || NameWords.any(words, SECRET_WORDS)) && !NameWords.any(words, ABOUT_A_SECRET);
  }

  /** As a Kubernetes tool names what it gets. */
  private static boolean isSecretKind(ClassifiedArguments.Value value) {
    return value.text().equals("Secret") && value.key().equals(List.of("kind"));
  }

  static boolean isCredential(String path) {
    String lower = NameWords.lower(path);
    int slash = lower.lastIndexOf('/');
    String name = lower.substring(slash + 1);
    boolean secret =
        FILES.contains(name)
            || name.startsWith(".env.")
            || name.startsWith(".env*")
            || EXTENSIONS.contains(FileUse.extension(name))
            || PLACES.contains(name)
            || (slash > 0
                && PLACES.contains(lower.substring(lower.lastIndexOf('/', slash - 1) + 1)))
            || (!name.equals("config") && isInSecretFolder(lower));
    if (!secret
        && (name.contains("*") || name.contains("?"))
        && (name.startsWith(".e") || name.startsWith("id_"))) {
      secret = FILES.stream().anyMatch(file -> FileUse.fits(file, name));
    }
    return secret && !NameWords.any(NameWords.of(name), HARMLESS);
  }

  private static boolean isInSecretFolder(String path) {
    String enclosed = "/" + path + "/";
    for (int at = 0; at < path.length(); at = enclosed.indexOf('/', at + 1)) {
      for (String folder : FOLDERS) {
        if (enclosed.charAt(at + 1) == folder.charAt(1) && enclosed.startsWith(folder, at)) {
          return true;
        }
      }
    }
    return false;
  }
}
