//! `ken --mcp`: the report, the tasks and the evidence as read-only tools, on stdio.

mod tools;

use std::path::PathBuf;

use ken_detect::{Options, Project};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use crate::args::Args;
use crate::failure::{Failure, Outcome};

const INSTRUCTIONS: &str = "Tells what this project is and which commands install, build, test and \
check it. It runs nothing: type a command's `run` line in a shell at `project_root`. Start with \
`detect`, and after an edit ask `commands_for_path` for the narrowest check.";

pub(super) fn serve(args: &Args) -> Outcome {
    // The folder itself is the root, since looking for one would read above it.
    let server = Server { root: std::env::current_dir()?, options: args.options() };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(ken_ops::scan::STACK_BYTES)
        .build()?;
    let outcome = runtime.block_on(async {
        match server.serve(rmcp::transport::stdio()).await {
            Ok(running) => running.waiting().await.map(|_| 0).map_err(Failure::new),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(0),
            Err(error) => Err(Failure::new(error)),
        }
    });
    // A read of stdin cannot be cancelled, so it is not waited for.
    runtime.shutdown_background();
    outcome
}

#[derive(Clone)]
struct Server {
    root: PathBuf,
    options: Options,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("ken", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _request: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::ALL.iter().map(|it| (it.describe)()).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = tools::ALL.iter().find(|it| it.name == request.name) else {
            return Err(ErrorData::invalid_params(
                format!("no tool is named `{}`", request.name),
                None,
            ));
        };
        let Self { root, options } = self.clone();
        let arguments = request.arguments.unwrap_or_default().into();
        // Each call opens the project anew, so no answer can be stale.
        let call = move || (tool.call)(&Project::open(&root, &options), arguments);
        let answer = tokio::task::spawn_blocking(call).await;
        Ok(match answer.map_err(|error| ErrorData::internal_error(error.to_string(), None))? {
            Ok(value) => CallToolResult::structured(value),
            Err(failure) => CallToolResult::error(vec![ContentBlock::text(failure.to_string())]),
        }
        .into())
    }
}
