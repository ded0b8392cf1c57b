export const id = 118;
export const ids = [118];
export const modules = {

/***/ 6640:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   serverFor: () => (/* binding */ serverFor)
/* harmony export */ });
/* harmony import */ var _modelcontextprotocol_server__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(4264);
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(8343);
/* harmony import */ var _package_json__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(908);
/* harmony import */ var _tools_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(2336);




const INSTRUCTIONS = "Other agents work on this repository's GitHub issues too. Before you work on an issue, get it with claim or next, and leave it alone if another has it. When you stop, call finish or release.";
/** The tools, on the official SDK. */
function serverFor(session) {
    const server = new _modelcontextprotocol_server__WEBPACK_IMPORTED_MODULE_2__.t({ name: 'issue-claims', version: _package_json__WEBPACK_IMPORTED_MODULE_0__/* .version */ .rE }, { instructions: INSTRUCTIONS });
    for (const [name, { description, input, does }] of Object.entries(_tools_js__WEBPACK_IMPORTED_MODULE_1__/* .TOOLS */ .I)) {
        // A misspelt argument is refused, since `next` without its `milestone` would claim from the whole backlog.
        const inputSchema = zod__WEBPACK_IMPORTED_MODULE_3__/* .strictObject */ .rej(input);
        const annotations = { readOnlyHint: does === 'reads', destructiveHint: false };
        server.registerTool(name, { description, inputSchema, annotations }, async (args, { mcpReq }) => {
            const { text, json, isError } = await session.call(name, args, mcpReq.signal);
            // Some clients show the model only the structured result, so that has the words too.
            return { content: [{ type: 'text', text }], structuredContent: { ...json, message: text }, isError };
        });
    }
    return server;
}


/***/ })

};
