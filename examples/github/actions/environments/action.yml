name: Check the environments
description: >-
  Fails unless only reviewed code can reach the stacks' secrets. It must run in a job that names no environment, since
  GitHub makes a missing one, open to every branch, for a job that names it.

inputs:
  stacks:
    description: The stacks' names, as JSON.
    required: true
  suffixes:
    description: What follows a stack's name in the names of the environments to check, as JSON.
    default: '["-preview"]'
  shared-secrets:
    description: Whether this job, which has no environment, can see a stack's secret.
    required: true

runs:
  using: composite
  steps:
    - name: Check
      uses: actions/github-script@v8
      env:
        STACKS: ${{ inputs.stacks }}
        SUFFIXES: ${{ inputs.suffixes }}
        SHARED_SECRETS: ${{ inputs.shared-secrets }}
      with:
        script: |
          const { STACKS, SUFFIXES, SHARED_SECRETS } = process.env;
          const { repos } = github.rest;
          const { repo } = context;
          const faults = [];
          if (!STACKS) throw new Error('Set the repository variable STACKS to JSON such as ["prod"].');
          if (SHARED_SECRETS !== "false") {
            faults.push("A stack's secret belongs to the repository or the organization, so any branch can read it. Move it into the environments.");
          }

          const branch = (await repos.get(repo)).data.default_branch;
          if (!(await repos.getBranch({ ...repo, branch })).data.protected) {
            faults.push(`The branch ${branch} is not protected. Require a pull request with a review for it.`);
          }

          for (const name of JSON.parse(STACKS).flatMap((stack) => JSON.parse(SUFFIXES).map((suffix) => stack + suffix))) {
            const environment = { ...repo, environment_name: name };
            const found = await repos.getEnvironment(environment).catch((error) => {
              if (error.status !== 404) throw error;
            });
            if (!found) {
              faults.push(`The environment ${name} does not exist. Make it, with ${branch} as its only deployment branch.`);
              continue;
            }
            // "Protected branches only" would admit every branch that some rule happens to cover.
            const policies = found.data.deployment_branch_policy?.custom_branch_policies
              ? (await repos.listDeploymentBranchPolicies(environment)).data.branch_policies
              : [];
            if (policies.length !== 1 || policies[0].name !== branch || policies[0].type === "tag") {
              faults.push(`The environment ${name} must admit ${branch} alone, under "Selected branches and tags".`);
            }
          }
          if (faults.length > 0) throw new Error(faults.join("\n"));
