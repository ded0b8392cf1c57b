export const id = 55;
export const ids = [55];
export const modules = {

/***/ 55:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   parseSettingsFile: () => (/* binding */ parseSettingsFile)
/* harmony export */ });
/* harmony import */ var yaml__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8815);
/* harmony import */ var _branch_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(341);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(1558);
/* harmony import */ var _settings_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(6268);




const MAX_LENGTH = 64 * 1024;
function parseSettingsFile(text, path = _settings_js__WEBPACK_IMPORTED_MODULE_1__/* .SETTINGS_PATH */ .aJ) {
    try {
        if (text === undefined || text.length > MAX_LENGTH) {
            throw new Error(`It must be UTF-8 text of at most ${MAX_LENGTH / 1024} KiB.`);
        }
        // The parser takes a BOM for indentation, and does not take a lone CR for a line's end.
        const yaml = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
        // The failsafe schema keeps every value as it was typed: the label `1.10` does not become 1.1.
        const values = (0,yaml__WEBPACK_IMPORTED_MODULE_0__.parse)(yaml, { schema: 'failsafe', customTags: ['null'], logLevel: 'error' }) ?? {};
        if (typeof values !== 'object' || Array.isArray(values)) {
            throw new Error('It must hold lines of the form "name: value".');
        }
        const given = (0,_settings_js__WEBPACK_IMPORTED_MODULE_1__/* .parseSettings */ .P$)({ ...values });
        if (!(0,_settings_js__WEBPACK_IMPORTED_MODULE_1__/* .resolveSettings */ .Mo)(given).branch.includes(_branch_js__WEBPACK_IMPORTED_MODULE_2__/* .PLACEHOLDER */ .Kx)) {
            throw new Error(`branch must contain ${_branch_js__WEBPACK_IMPORTED_MODULE_2__/* .PLACEHOLDER */ .Kx}, or all claims would share one branch.`);
        }
        return given;
    }
    catch (error) {
        const [cause = ''] = (0,_errors_js__WEBPACK_IMPORTED_MODULE_3__/* .messageOf */ .bD)(error).split('\n');
        throw new Error(`${path} is not valid: ${cause.replace(/:$/, '.')} Correct it on the default branch; until then nothing new is claimed.`, { cause: error });
    }
}


/***/ })

};
