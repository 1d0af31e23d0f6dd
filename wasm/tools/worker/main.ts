import { serveRpc } from "../../rpc/serve-rpc.ts";
import type { ToolFiles } from "../protocol.ts";
import { ToolsService } from "./tools-service.ts";

serveRpc((files: ToolFiles) => new ToolsService(files));
